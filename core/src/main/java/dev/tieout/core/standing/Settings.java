package dev.tieout.core.standing;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A stored definition as flat settings, named as a suite file names them. What is unset is absent,
 * so a key that a later tieout adds to every definition is no change.
 *
 * @param values one text for a plain setting or a list of names; one for each block of a list
 */
public record Settings(Map<String, List<String>> values) {
  private static final Pattern INLINED =
      Pattern.compile(
          "(?<=^comparison\\.)own\\.(settings\\.)?|(?<=^comparison\\.suite\\.)settings\\."
              + "|^settings\\.|(?<=^structure\\.)choices\\.|(?<=^aggregate\\.thresholds\\.)overall\\.");

  public static Settings of(JsonNode definition) {
    Settings settings = new Settings(new LinkedHashMap<>());
    definition.properties().forEach(member -> settings.add(member.getKey(), member.getValue()));
    settings.values.keySet().removeIf(name -> name.matches("warnings|now|annotations\\..*"));
    settings.values.remove("structure.compared_tables");
    return settings;
  }

  String text(String name) {
    return String.join("\n", values.getOrDefault(name, List.of()));
  }

  /** The settings with these names, and those inside blocks with these names. */
  public Map<String, String> under(String... names) {
    Map<String, String> found = new LinkedHashMap<>();
    for (String wanted : names) {
      values.keySet().stream()
          .filter(name -> name.equals(wanted) || name.startsWith(wanted + "."))
          .forEach(name -> found.put(name, text(name)));
    }
    return found;
  }

  private void add(String path, JsonNode node) {
    if (node.isObject()) {
      node.properties().forEach(member -> add(path + "." + member.getKey(), member.getValue()));
    } else if (!isUnset(path, node)) {
      values.put(INLINED.matcher(path).replaceFirst(""), texts(node));
    }
  }

  private static boolean isUnset(String path, JsonNode node) {
    return (node.isNull() && !path.startsWith("key."))
        || (node.isArray() && node.isEmpty())
        || (path.endsWith(".percentage_mode") && node.asText().equals("source"));
  }

  private static List<String> texts(JsonNode node) {
    if (!node.isArray()) {
      return List.of(scalar(node));
    }
    return node.get(0).isObject()
        ? node.valueStream().map(Settings::block).toList()
        : List.of(node.valueStream().map(Settings::scalar).collect(Collectors.joining(", ")));
  }

  private static String block(JsonNode node) {
    Settings inner = of(node);
    return inner.values.keySet().stream()
        .map(name -> name + ": " + inner.text(name))
        .collect(Collectors.joining("; "));
  }

  private static String scalar(JsonNode node) {
    return node.isNumber()
        ? node.decimalValue().stripTrailingZeros().toPlainString()
        : node.asText();
  }
}
