package dev.tieout.core.plan;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Sides;
import dev.tieout.core.catalog.Catalog;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.ReconciliationReport.Strategy;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;

/** Plans {@code mode: structure}: one task, on two schemas that exist and are not the same one. */
public final class StructureCheck {
  private static final Strategy CATALOG =
      new Strategy("catalog", null, "the databases describe their tables");

  private StructureCheck() {}

  /** A side's schema as this process finds it. */
  public static Catalog.Place placeOf(Dataset dataset, Queries queries) {
    Catalog catalog = queries.catalog(dataset.connection());
    return catalog.place(catalog.schemaParts(dataset.schema()));
  }

  public static Relation relationOf(Dataset dataset, Catalog.Place place) {
    return new Relation(
        dataset, place.engine(), place.address(), place.schema(), null, Relation.Traits.NONE);
  }

  static Draft draft(Reconciliation definition, Sides sides) {
    Both<Catalog.Place> places =
        sides.ask((side, queries) -> placeOf(definition.on(side), queries));
    if (places.source().server().equals(places.target().server())
        && places.source().identity().equals(places.target().identity())) {
      throw new Failure(
          "source and target are the same tables in "
              + places.source().address()
              + ", so comparing them proves nothing; check where each one leads");
    }
    Both<Relation> relations = Both.from(side -> relationOf(definition.on(side), places.on(side)));
    Coverage noValues =
        new Coverage(
            List.of(), new Coverage.LeftOut(List.of(), List.of(), false), Coverage.Rows.ALL);
    return (drill, usage) ->
        new Planned(
            new Plan(
                definition,
                relations,
                noValues,
                null,
                null,
                null,
                null,
                List.of(),
                drill,
                1,
                CATALOG,
                null,
                definition.warnings(),
                usage,
                LocalDate.ofInstant(Instant.now(), ZoneOffset.UTC)),
            Task.numbered("", List.of(new Work.Schemas())));
  }
}
