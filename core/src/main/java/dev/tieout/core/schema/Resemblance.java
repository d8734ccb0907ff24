package dev.tieout.core.schema;

import dev.tieout.core.side.Both;
import dev.tieout.core.suite.names.Nearest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds names that look alike. They are offered to the user, and never paired unasked. */
public final class Resemblance {
  private Resemblance() {}

  /** A name without what people vary in it: "Order ID" is order_id. */
  static String letters(String name) {
    String letters = Namesakes.fold(name).replaceAll("[^\\p{L}\\p{N}]", "");
    return letters.isEmpty() ? name : letters;
  }

  /** The only one of these names that has the same letters and digits. */
  public static Optional<String> alike(String name, List<String> names) {
    List<String> alike =
        names.stream().filter(each -> letters(each).equals(letters(name))).toList();
    return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
  }

  /** Names of which one holds the other or is a slip for it, where neither has a second such. */
  public static Map<String, String> renames(Both<List<String>> names) {
    Map<String, String> renames = new LinkedHashMap<>();
    for (String source : names.source()) {
      List<String> similar = similar(source, names.target());
      if (similar.size() == 1 && similar(similar.get(0), names.source()).equals(List.of(source))) {
        renames.put(source, similar.get(0));
      }
    }
    return renames;
  }

  private static List<String> similar(String name, List<String> names) {
    String letters = letters(name);
    List<String> overlapping =
        names.stream()
            .filter(each -> letters(each).contains(letters) || letters.contains(letters(each)))
            .toList();
    return overlapping.isEmpty() ? Nearest.closeTo(name, names).stream().toList() : overlapping;
  }
}
