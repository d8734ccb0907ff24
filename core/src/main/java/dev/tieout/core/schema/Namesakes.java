package dev.tieout.core.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.tieout.core.side.Both;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Two lists paired by name: by a mapping, as written, then in any letter case, then also without
 * {@code _}, {@code -} and spaces. A name with two candidates pairs with neither.
 */
public record Namesakes<T>(List<Both<T>> pairs, Both<List<T>> alone) {
  private static final Pattern SEPARATORS = Pattern.compile("[_ -]");

  public static <T> Namesakes<T> of(Both<List<T>> items, Function<T, String> name) {
    return of(items, name, Map.of(), true);
  }

  /** Unless {@code loosely}, names that are not mapped pair only as they are written. */
  static <T> Namesakes<T> of(
      Both<List<T>> items, Function<T, String> name, Map<T, T> mapped, boolean loosely) {
    Both<Set<T>> taken = new Both<>(mapped.keySet(), Set.copyOf(mapped.values()));
    Namesakes<T> asWritten =
        new Namesakes<>(
                mapped.entrySet().stream()
                    .map(pair -> new Both<>(pair.getKey(), pair.getValue()))
                    .toList(),
                Both.from(
                    side ->
                        items.on(side).stream()
                            .filter(item -> !taken.on(side).contains(item))
                            .toList()))
            .pairing(name);
    return loosely
        ? asWritten.pairing(name.andThen(Namesakes::fold)).pairing(name.andThen(Namesakes::loose))
        : asWritten;
  }

  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** The same for {@code UnitPrice} and {@code unit_price}. */
  public static String loose(String name) {
    return SEPARATORS.matcher(fold(name)).replaceAll("");
  }

  /** The partner of each source that has one. */
  Map<T, T> targets() {
    return pairs.stream().collect(toMap(Both::source, Both::target));
  }

  /** In words, each set of names that are alone because they could pair in several ways. */
  List<String> ambiguities(Function<T, String> name) {
    Both<Map<String, List<String>>> alike =
        Both.from(side -> alone.on(side).stream().map(name).collect(groupingBy(Namesakes::loose)));
    return alike.source().keySet().stream()
        .filter(alike.target()::containsKey)
        .sorted()
        .map(
            shared ->
                "the source's "
                    + String.join(" and ", requireNonNull(alike.source().get(shared)))
                    + " could meet the target's "
                    + String.join(" and ", requireNonNull(alike.target().get(shared)))
                    + " in more than one way, so they are not paired by name")
        .toList();
  }

  private Namesakes<T> pairing(Function<T, String> key) {
    Both<Map<String, List<T>>> alike =
        Both.from(side -> alone.on(side).stream().collect(groupingBy(key)));
    List<Both<T>> all = new ArrayList<>(pairs);
    Set<String> paired = new HashSet<>();
    for (T source : alone.source()) {
      String shared = key.apply(source);
      Both<List<T>> named = Both.from(side -> alike.on(side).getOrDefault(shared, List.of()));
      if (named.all(found -> found.size() == 1)) {
        all.add(new Both<>(source, named.target().get(0)));
        paired.add(shared);
      }
    }
    return new Namesakes<>(
        all,
        Both.from(
            side ->
                alone.on(side).stream()
                    .filter(item -> !paired.contains(key.apply(item)))
                    .toList()));
  }
}
