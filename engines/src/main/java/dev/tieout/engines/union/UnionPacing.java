package dev.tieout.engines.union;

import dev.tieout.core.access.Pacing;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** The paces of a list's datasets. Each keeps its own. */
record UnionPacing(List<Queries> parts) implements Pacing {
  @Override
  public long rowsPerSecond() {
    return parts.stream().mapToLong(part -> part.pacing().rowsPerSecond()).min().orElseThrow();
  }

  @Override
  public void awaitCalm() {
    parts.forEach(part -> part.pacing().awaitCalm());
  }

  @Override
  public void awaitTurn() {
    parts.get(0).pacing().awaitTurn();
  }

  @Override
  public Relation scanned(Relation relation) {
    return !hasRate() || all(relation, (pacing, rows) -> pacing.scanned(rows).equals(rows))
        ? relation
        : relation.whole();
  }

  @Override
  public boolean keepsRateInSql(Relation relation) {
    return !hasRate() || all(relation, Pacing::keepsRateInSql);
  }

  private boolean all(Relation relation, BiPredicate<Pacing, Relation> test) {
    return IntStream.range(0, parts.size())
        .mapToObj(
            place -> new Shard(parts.get(place), relation.parts().get(place), relation.cutoff()))
        .allMatch(shard -> test.test(shard.queries().pacing(), shard.rows()));
  }
}
