package dev.tieout.core.suite.names;

import dev.tieout.core.suite.document.Problems;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Finds the known word that a mistyped one was probably meant to be. */
public final class Nearest {
  private static final int MAX_CANDIDATES = 500;
  private static final int MAX_LENGTH = 64;
  private static final int MAX_LISTED = 40;

  private Nearest() {}

  /** {@code ; did you mean "x"?}, or nothing where no word is close. */
  public static String hint(String word, Collection<String> known) {
    return closeTo(word, known)
        .map(nearest -> "; did you mean " + Problems.quote(nearest) + "?")
        .orElse("");
  }

  /** The known words, where none is close: the first ones, and how many more there are. */
  public static String listed(List<String> known) {
    String first = String.join(", ", known.subList(0, Math.min(known.size(), MAX_LISTED)));
    return first
        + (known.size() > MAX_LISTED ? " and " + (known.size() - MAX_LISTED) + " more" : "");
  }

  public static Optional<String> closeTo(String word, Collection<String> known) {
    return among(word, known).filter(nearest -> close(word, nearest));
  }

  /** The name as written, or else the only one that differs from it by letter case. */
  public static Optional<String> inAnyCase(@Nullable String name, List<String> names) {
    List<String> alike = names.stream().filter(each -> each.equalsIgnoreCase(name)).toList();
    return alike.stream().filter(each -> alike.size() == 1 || each.equals(name)).findFirst();
  }

  public static Optional<String> among(String word, Collection<String> known) {
    return known.stream()
        .limit(MAX_CANDIDATES)
        .map(candidate -> Map.entry(candidate, score(word, candidate)))
        .min(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }

  public static boolean close(String word, String candidate) {
    return score(word, candidate) <= Math.max(2, word.length() / 3);
  }

  /** The edit distance, but a word that only lacks a part, as "key" of "key_columns", is near. */
  private static int score(String word, String candidate) {
    String typed = comparable(word);
    String meant = comparable(candidate);
    int distance = LevenshteinDistance.getDefaultInstance().apply(typed, meant);
    return typed.length() >= 3 && meant.contains(typed) ? Math.min(2, distance) : distance;
  }

  private static String comparable(String word) {
    return word.substring(0, Math.min(word.length(), MAX_LENGTH)).toLowerCase(Locale.ROOT);
  }
}
