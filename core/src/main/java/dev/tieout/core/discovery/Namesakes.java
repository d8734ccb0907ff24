package dev.tieout.core.discovery;

import static java.util.stream.Collectors.groupingBy;

import dev.tieout.core.access.Both;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Two lists paired by name: as written first, then in any letter case where that is certain. */
record Namesakes<T>(List<Both<T>> pairs, Both<List<T>> alone) {

  static <T> Namesakes<T> of(Both<List<T>> items, Function<T, String> name) {
    Namesakes<T> exact = pair(items, name, UnaryOperator.identity());
    Namesakes<T> folded = pair(exact.alone, name, Namesakes::fold);
    List<Both<T>> pairs = new ArrayList<>(exact.pairs);
    pairs.addAll(folded.pairs);
    return new Namesakes<>(pairs, folded.alone);
  }

  static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  private static <T> Namesakes<T> pair(
      Both<List<T>> items, Function<T, String> name, UnaryOperator<String> spelling) {
    Function<T, String> key = name.andThen(spelling);
    Both<Map<String, List<T>>> alike =
        Both.from(side -> items.on(side).stream().collect(groupingBy(key)));
    List<Both<T>> pairs = new ArrayList<>();
    Set<String> paired = new HashSet<>();
    for (T source : items.source()) {
      String shared = key.apply(source);
      Both<List<T>> named = Both.from(side -> alike.on(side).getOrDefault(shared, List.of()));
      if (named.all(found -> found.size() == 1)) {
        pairs.add(new Both<>(source, named.target().get(0)));
        paired.add(shared);
      }
    }
    return new Namesakes<>(
        pairs,
        Both.from(
            side ->
                items.on(side).stream()
                    .filter(item -> !paired.contains(key.apply(item)))
                    .toList()));
  }
}
