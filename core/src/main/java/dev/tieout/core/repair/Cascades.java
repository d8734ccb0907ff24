package dev.tieout.core.repair;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.writing.Target;
import dev.tieout.core.writing.TargetTable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fails a repair that a foreign key would carry on to rows which are no part of it. */
final class Cascades {
  private record Released(List<String> child, List<String> columns, Ties.Token token) {}

  private static final int AT_ONCE = 100;

  private final Target target;
  private final Ties ties;
  private final RowStore store;
  private final Map<Released, Set<List<@Nullable String>>> leaving = new HashMap<>();

  private Cascades(Target target, Ties ties, RowStore store) {
    this.target = target;
    this.ties = ties;
    this.store = store;
  }

  static void check(List<TableRepair> repairs, Target target, Ties ties, RowStore store) {
    Cascades cascades = new Cascades(target, ties, store);
    repairs.forEach(repair -> repair.moves.forEach(cascades::note));
    for (TableRepair repair : repairs) {
      repair.table.target.references().forEach(reference -> cascades.check(repair, reference));
    }
  }

  /** Notes the rows that the repair itself takes from their parents. */
  private void note(Move move) {
    for (Ties.Tie tie : ties.of(move)) {
      if (tie.role() == Ties.Role.RELEASES) {
        List<String> columns =
            tie.places().stream().map(place -> move.table().columns.get(place).name()).toList();
        leaving
            .computeIfAbsent(
                new Released(move.table().target.name(), columns, tie.token()),
                first -> new HashSet<>())
            .add(move.mend().key);
      }
    }
  }

  private void check(TableRepair repair, TargetTable.Reference reference) {
    List<Move> moves = repair.moves.stream().filter(move -> isFollowed(move, reference)).toList();
    for (int from = 0; from < moves.size(); from += AT_ONCE) {
      List<Move> some = moves.subList(from, Math.min(moves.size(), from + AT_ONCE));
      Iterator<Long> children =
          target
              .children(reference, some.stream().map(move -> move.write(store)).toList())
              .iterator();
      for (Move move : some) {
        long outside = children.next() - leaving(move, reference);
        if (outside > 0) {
          throw new Failure(
              "%s: to %s it would cascade to %s of %s, outside the repair; see to %s first, or repair that table in the same run"
                  .formatted(
                      move.mend().name(),
                      move.verb().name().toLowerCase(Locale.ROOT),
                      outside + (outside == 1 ? " row" : " rows"),
                      String.join(".", reference.child()),
                      outside == 1 ? "that" : "those"));
        }
      }
    }
  }

  private static boolean isFollowed(Move move, TargetTable.Reference reference) {
    return switch (move.verb()) {
      case DELETE -> reference.followsDelete();
      case UPDATE ->
          reference.followsUpdate()
              && move.columns().stream()
                  .anyMatch(
                      place ->
                          reference.referenced().contains(move.table().columns.get(place).name()));
      case INSERT -> false;
    };
  }

  /** A row that refers to itself is not among its children. */
  private long leaving(Move parent, TargetTable.Reference reference) {
    boolean ownTable = reference.child().equals(parent.table().target.name());
    return ties.of(parent).stream()
        .filter(
            tie ->
                tie.role() == Ties.Role.FREES
                    && tie.token().columns().equals(reference.referenced()))
        .flatMap(
            tie ->
                leaving
                    .getOrDefault(
                        new Released(reference.child(), reference.columns(), tie.token()), Set.of())
                    .stream())
        .filter(key -> !ownTable || !key.equals(parent.mend().key))
        .count();
  }
}
