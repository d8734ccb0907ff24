package dev.tieout.cli.diff;

import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.core.side.Side;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The columns that the flags of {@code diff} name. All but the values of {@code map} are the
 * source's.
 *
 * @param columns empty for all
 */
record DiffChoices(
    List<String> key, List<String> columns, List<String> groups, Map<String, String> map) {

  /** A flag's value is split at its commas, unless it is a name as it stands. */
  static DiffChoices parse(DiffCommand flags, Predicate<String> isName) {
    Map<String, String> map = new LinkedHashMap<>();
    for (String pair : split(flags.map, value -> Stream.of(value.split("=", 2)).allMatch(isName))) {
      String[] names = pair.split("=", 2);
      if (names.length < 2 || map.put(names[0].strip(), names[1].strip()) != null) {
        throw new CommandRefused(
            "--map takes SOURCE=TARGET once for each renamed column, not '" + pair + "'");
      }
    }
    return new DiffChoices(
        split(flags.key, isName), split(flags.columns, isName), split(flags.groups, isName), map);
  }

  DiffChoices withKey(List<String> other) {
    return new DiffChoices(other, columns, groups, map);
  }

  /** With these columns mapped and listed too. */
  DiffChoices withPairs(Map<String, String> pairs) {
    Map<String, String> mapped = new LinkedHashMap<>(map);
    mapped.putAll(pairs);
    List<String> listed =
        Stream.concat(columns.stream(), pairs.keySet().stream()).distinct().toList();
    return new DiffChoices(key, listed, groups, mapped);
  }

  /** Whether one of these is a key or a group, and so cannot be left out. */
  boolean needsAny(List<String> names) {
    return Stream.concat(key.stream(), groups.stream())
        .anyMatch(name -> names.stream().anyMatch(name::equalsIgnoreCase));
  }

  /** The listed columns, under a side's own names. */
  List<String> columnsOn(Side side) {
    Map<String, String> renamed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    renamed.putAll(side.of(Map.of(), map));
    return columns.stream().map(name -> renamed.getOrDefault(name, name)).toList();
  }

  DiffLine in(DiffLine line) {
    List<String> pairs =
        map.entrySet().stream().map(pair -> pair.getKey() + "=" + pair.getValue()).toList();
    return line.withList("--key", key)
        .withList("--columns", columns)
        .withList("--group-by", groups)
        .withList("--map", pairs);
  }

  private static List<String> split(List<String> values, Predicate<String> whole) {
    return values.stream()
        .flatMap(
            value ->
                whole.test(value)
                    ? Stream.of(value)
                    : Stream.of(value.split(",", -1)).map(String::strip))
        .filter(name -> !name.isEmpty())
        .distinct()
        .toList();
  }
}
