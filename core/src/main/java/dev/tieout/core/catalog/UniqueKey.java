package dev.tieout.core.catalog;

import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import java.util.List;
import java.util.function.Function;

/** The columns of a primary key or a unique index. */
public record UniqueKey(List<String> columns) {

  /** Whether these columns hold all of one of the keys, and so tell the rows apart. */
  public static boolean anyWithin(List<UniqueKey> keys, List<String> columns) {
    return keys.stream().anyMatch(key -> columns.containsAll(key.columns));
  }

  /**
   * The source's names for the first key whose columns all have a partner, and none if there is no
   * such key. The target is asked for its keys only if the source has none to use.
   */
  public static List<String> firstShared(
      List<Both<String>> pairs, Function<Side, List<UniqueKey>> keys) {
    for (Side side : Side.values()) {
      for (UniqueKey key : keys.apply(side)) {
        List<String> names =
            key.columns.stream()
                .flatMap(name -> pairs.stream().filter(pair -> pair.on(side).equals(name)).limit(1))
                .map(Both::source)
                .toList();
        if (names.size() == key.columns.size()) {
          return names;
        }
      }
    }
    return List.of();
  }
}
