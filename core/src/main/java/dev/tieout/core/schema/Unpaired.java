package dev.tieout.core.schema;

import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.names.Nearest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The columns that keep two sides from being compared as the user chose.
 *
 * @param unequal whether all columns were to be compared, and one side has more
 * @param shared the chosen columns that do have a partner
 * @param corrected the choices with only those, and with names that look alike mapped
 */
public record Unpaired(
    Both<List<String>> alone, boolean unequal, List<String> shared, ColumnChoices corrected) {

  /** Empty if the columns pair up. Without {@code all}, only the named ones must. */
  public static Optional<Unpaired> among(
      Both<List<String>> names, ColumnChoices given, boolean all) {
    BiFunction<Side, String, String> stored =
        (side, name) -> Nearest.inAnyCase(name, names.on(side)).orElse(name);
    Map<String, String> mapped = new HashMap<>();
    given
        .map()
        .forEach(
            (from, to) ->
                mapped.put(stored.apply(Side.SOURCE, from), stored.apply(Side.TARGET, to)));
    Both<List<String>> alone = Namesakes.of(names, name -> name, mapped, true).alone();
    boolean whole = all && given.columns().isEmpty();
    List<String> named =
        Stream.of(given.key(), given.groups(), whole ? names.source() : given.columns())
            .flatMap(List::stream)
            .map(name -> stored.apply(Side.SOURCE, name))
            .distinct()
            .toList();
    List<String> lone = new ArrayList<>(named);
    lone.retainAll(alone.source());
    List<String> free = new ArrayList<>(alone.target());
    boolean sameCount = whole && lone.size() == free.size();
    // A run pairs the rest by position: right only for like names in like order, or with no header.
    boolean inOrder = true;
    Map<String, String> map = new LinkedHashMap<>(given.map());
    for (String name : List.copyOf(lone)) {
      Optional<String> alike = Resemblance.alike(name, free);
      if (alike.isPresent()) {
        inOrder &= lone.indexOf(name) == free.indexOf(alike.get());
        map.put(name, alike.get());
        lone.remove(name);
        free.remove(alike.get());
      }
    }
    boolean renamed = map.size() > given.map().size();
    boolean nameless =
        Stream.of(lone, free)
            .anyMatch(rest -> rest.stream().allMatch(n -> n.matches("column\\d+")));
    if (sameCount ? inOrder && nameless : !whole && !renamed && lone.isEmpty()) {
      return Optional.empty();
    }
    List<String> shared = named.stream().filter(name -> !lone.contains(name)).toList();
    boolean complete = whole && lone.isEmpty() && free.isEmpty();
    ColumnChoices corrected =
        new ColumnChoices(
            given.key(), complete || !all ? given.columns() : shared, given.groups(), map);
    return Optional.of(
        new Unpaired(new Both<>(lone, free), whole && !sameCount, shared, corrected));
  }
}
