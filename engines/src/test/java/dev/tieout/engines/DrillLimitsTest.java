package dev.tieout.engines;

import static dev.tieout.engines.Engine.DUCKDB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.access.Databases;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Selection;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.SegmentNode;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DrillLimitsTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  private static final String KEY = "key_columns: [id]";
  private static final String IN_RANGES = "bisection: {factor: 4, threshold: 8}";

  private final Rig rig = RIGS.any();

  @ParameterizedTest
  @ValueSource(strings = {"", IN_RANGES})
  void stopsOnlyPastMaxDifferences(String bisection) {
    plant(500, "id % 50 = 0");

    assertThat(rig.reconcile(KEY, bisection, "max_differences: 10").rows().summary())
        .isEqualTo(new Summary(0, 0, 10, 0, false));
    ReconciliationReport report = rig.reconcile(KEY, bisection, "max_differences: 3");

    assertThat(report.status()).isEqualTo(Status.MISMATCHED);
    assertThat(report.rows().summary().partial()).isTrue();
    assertThat(report.rows().summary().modified()).isBetween(4L, 9L);
    assertThat(report.rows().truncated()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"row_checksum, id = 77", "row_checksum, id % 2 = 0", "parity, id = 77"})
  void withoutADrillTheVerdictAndCountsStandAlone(String mode, String changed) {
    plant(500, changed);

    for (ReconciliationReport report :
        List.of(
            rig.reconcile(Rig.definition("", KEY, IN_RANGES, "mode: " + mode), false),
            rig.reconcile(KEY, "bisection: {enabled: false}", "mode: " + mode))) {
      assertThat(report.status()).isEqualTo(Status.MISMATCHED);
      assertThat(report.rows().summary()).isNull();
      assertThat(report.rows().sample()).isEmpty();
      assertThat(report.target().count()).isEqualTo(500);
    }
  }

  @Test
  void withoutADrillUnequalChecksumsAloneAreNoDifference() {
    rig.source("id int, j json", "1, '[1, 2]'", "2, '0'");
    rig.target("id int, j json", "1, '[1,2]'", "2, '0'");

    assertThat(rig.reconcile(Rig.definition("", KEY, Rig.FINEST), false).status())
        .isEqualTo(Status.PASSED);
  }

  @Test
  void withoutADrillOnlyTheOutermostGroupsAreCompared() {
    plant(5, "id = 2");
    String aggregate =
        "aggregate: {group_columns: [id, v], measures: [{column: v, function: SUM}]}";

    assertThat(Rig.groups(rig.reconcile(Rig.definition("", "mode: aggregate", aggregate), false)))
        .containsExactly("MEASURE_MISMATCH 2");
  }

  @Test
  void theDrillTreeLeadsToTheRow() {
    plant(500, "id = 77");

    List<SegmentNode> segments = rig.reconcile(KEY, IN_RANGES).rows().segments();

    assertThat(segments).hasSize(1);
    for (; !segments.isEmpty(); segments = segments.get(0).children()) {
      SegmentNode node = segments.get(0);
      assertThat(77).isBetween(Integer.valueOf(node.from()), Integer.valueOf(node.to()));
      assertThat(node.differences()).isEqualTo(1);
    }
  }

  @Test
  void aRangeThatTimesOutIsSplit() {
    plant(500, "id % 50 = 0");
    Databases slow =
        timingOut(
            selection ->
                selection.segment().bounds().filter(s -> s.width().intValue() > 50).isPresent());

    ReconciliationReport report = rig.reconcile(Rig.definition("", KEY, IN_RANGES), true, slow);

    assertThat(report.rows().summary()).isEqualTo(new Summary(0, 0, 10, 0, false));
    assertThat(report.source().count()).isEqualTo(500);
    assertThat(report.warnings()).isEmpty();
    assertThat(report.rows().segments()).allMatch(node -> node.path().contains("."));
  }

  @Test
  void partsThatTimeOutTooFailTheReconciliation() {
    plant(500, "false");
    Databases slow = timingOut(selection -> selection.segment().bounds().isPresent());

    assertThat(rig.reconcile(Rig.definition("", KEY, IN_RANGES), true, slow).error())
        .isEqualTo("timed out");
  }

  private void plant(int rows, String changed) {
    for (Side side : Side.values()) {
      rig.table(side, "id int, v int")
          .sql(side, "INSERT INTO t SELECT i, 0 FROM " + DUCKDB.series(rows));
    }
    rig.sql(Side.TARGET, "UPDATE t SET v = 1 WHERE " + changed);
  }

  /** The rig's databases, except that hashing the chosen segments times out. */
  private Databases timingOut(Predicate<Selection> tooSlow) {
    return (connection, timeout, cancellation) -> {
      Queries real = rig.pools.open(connection, timeout, cancellation);
      return (Queries)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {Queries.class},
              (proxy, method, arguments) -> {
                if (method.getName().equals("digest") && tooSlow.test((Selection) arguments[3])) {
                  throw new Failure(Failure.Kind.TIMED_OUT, "timed out");
                }
                try {
                  return method.invoke(real, arguments);
                } catch (InvocationTargetException e) {
                  throw e.getCause();
                }
              });
    };
  }
}
