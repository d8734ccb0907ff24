package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Place;
import dev.tieout.core.suite.document.Problems;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules for names of suites, reconciliations, columns and annotations. */
final class Names {
  private static final int MAX_LENGTH = 255;
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][\\w-]{0,254}");
  private static final int MAX_ANNOTATION_LENGTH = 50;
  private static final int MAX_ANNOTATION_VALUES = 20;

  private Names() {}

  static void check(String name, Place place, Problems problems) {
    if (!NAME.matcher(name).matches()) {
      problems.error(
          place,
          "a name starts with a letter or digit, and holds up to 255 letters, digits, _ and -");
    }
  }

  /** The name of a suite that gives none. */
  static String ofFile(Path file) {
    String name =
        String.valueOf(file.getFileName())
            .replaceFirst("\\.\\w+$", "")
            .replaceAll("[^\\w-]+", "-")
            .replaceFirst("^[_-]+", "");
    return name.isEmpty() ? "suite" : name.substring(0, Math.min(name.length(), MAX_LENGTH));
  }

  static String fold(String column) {
    return column.toLowerCase(Locale.ROOT);
  }

  /** For names that are looked up in any letter case. */
  static void refuseRepeats(Collection<String> names, Node node, Problems problems) {
    refuseExactRepeats(names.stream().map(Names::fold).toList(), node, problems);
  }

  static void refuseExactRepeats(Collection<String> names, Node node, Problems problems) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name) && !name.isEmpty()) {
        problems.error(node.place(), "names " + Problems.quote(name) + " twice");
      }
    }
  }

  /** Both sets of annotations together, with names and values sorted. */
  static Map<String, List<String>> annotations(
      Map<String, List<String>> outer,
      Map<String, List<String>> own,
      Node node,
      Problems problems) {
    Map<String, List<String>> all = new TreeMap<>(outer);
    own.forEach(
        (name, values) -> {
          Set<String> merged = new TreeSet<>(values);
          merged.addAll(outer.getOrDefault(name, List.of()));
          if (Stream.concat(Stream.of(name), values.stream())
              .anyMatch(
                  text ->
                      text.codePointCount(0, text.length()) > MAX_ANNOTATION_LENGTH
                          || text.contains("\0"))) {
            problems.error(
                node.get(name).place(), "a name or value has more than 50 characters, or a NUL");
          } else if (merged.size() > MAX_ANNOTATION_VALUES) {
            problems.error(node.get(name).place(), "has more than 20 values");
          }
          all.put(name, List.copyOf(merged));
        });
    return Collections.unmodifiableMap(all);
  }
}
