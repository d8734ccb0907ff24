package dev.tieout.core.plan;

import dev.tieout.core.access.Axis;
import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Usage;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.reading.SuiteOptions;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.ReconciliationReport;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/** Plans that no database was asked for, of tables with the integer key {@code id}. */
public final class TestPlans {
  public static final ColumnPair ID = integer("id");

  private TestPlans() {}

  public static ColumnPair integer(String name) {
    Column column = new Column(name, ColumnType.of(ColumnType.Kind.INTEGER, "int"));
    return new ColumnPair(column, column, Rule.of(Rule.Form.PLACES, 0));
  }

  /** The settings are the reconciliation's, in YAML's flow style. */
  public static Plan plan(int firstTasks, String settings) {
    return plan(firstTasks, settings, List.of());
  }

  public static Plan plan(int firstTasks, String settings, List<Grouping> groupings) {
    RowLayout layout = new RowLayout(List.of(ID), 1, true);
    String suite =
        """
        connections: {here: {duckdb: {}}}
        reconciliations:
          bins: {source: {connection: here, table: a}, target: {connection: here, table: b}, %s}
        """
            .formatted(settings);
    Reconciliation definition =
        SuiteReader.read(
                suite, Path.of("suite.yaml"), SuiteOptions.sealed(Path.of(""), Instant.now()))
            .reconciliations()
            .get(0);
    Relation relation =
        new Relation(
            definition.source(), "duckdb", "here", List.of("a"), null, Relation.Traits.NONE);
    return new Plan(
        definition,
        new Both<>(relation, relation),
        new Coverage(
            List.of(), new Coverage.LeftOut(List.of(), List.of(), false), Coverage.Rows.ALL),
        layout,
        new Axis(ID, Axis.Unit.NUMBER),
        null,
        new Checksum(Checksum.Hash.MD5, layout),
        groupings,
        true,
        firstTasks,
        new ReconciliationReport.Strategy("stream", null, ""),
        null,
        List.of(),
        new Both<>(Usage.NONE, Usage.NONE),
        LocalDate.EPOCH);
  }
}
