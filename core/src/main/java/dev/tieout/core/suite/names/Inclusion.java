package dev.tieout.core.suite.names;

import dev.tieout.core.suite.document.Place;
import dev.tieout.core.suite.document.Problems;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Applies {@code --include} and {@code --exclude}, whose names may hold {@code *}. */
public final class Inclusion {
  private Inclusion() {}

  public static Set<String> choose(
      Set<String> names, List<String> include, List<String> exclude, Problems problems) {
    Set<String> chosen = new HashSet<>(include.isEmpty() ? names : Set.of());
    for (String pattern : include) {
      List<String> matches = matches(pattern, names);
      if (matches.isEmpty()) {
        problems.error(Place.of("--include").child(pattern), noMatch(pattern, names));
      }
      chosen.addAll(matches);
    }
    boolean hadAny = !chosen.isEmpty();
    for (String pattern : exclude) {
      List<String> matches = matches(pattern, names);
      if (matches.isEmpty()) {
        problems.warn(Place.of("--exclude").child(pattern), noMatch(pattern, names));
      }
      matches.forEach(chosen::remove);
    }
    if (hadAny && chosen.isEmpty()) {
      problems.error(Place.of("--exclude"), "leaves no reconciliation to run");
    }
    return chosen;
  }

  private static List<String> matches(String pattern, Set<String> names) {
    return names.stream().filter(name -> Wildcard.matches(pattern, name)).toList();
  }

  private static String noMatch(String pattern, Set<String> names) {
    return "matches no reconciliation" + Nearest.hint(pattern, names);
  }
}
