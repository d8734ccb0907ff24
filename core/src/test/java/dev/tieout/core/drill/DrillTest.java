package dev.tieout.core.drill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.access.Span;
import dev.tieout.core.plan.Planned;
import dev.tieout.core.tree.SimulatedTables;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.Status;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;

class DrillTest {
  private static final int ROWS = 200;
  private static final int TO_THE_END = 100_000;
  private static final String FINE =
      "bisection: {factor: 2, threshold: 4}, reporting: {sample_limit: 5}";

  record Pair(Set<Integer> differing, boolean confirms) {
    Network network(String settings, Random random, double trouble, Network.Disk disk) {
      Planned planned =
          SimulatedTables.planned(
              new Span(BigInteger.TEN, BigInteger.valueOf(ROWS - 10)),
              4,
              FINE + (confirms ? ", confirm: {}" : "") + settings);
      SimulatedTables tables =
          new SimulatedTables(
              planned.plan(),
              IntStream.range(0, ROWS).mapToObj(BigInteger::valueOf).toList(),
              differing.stream().map(BigInteger::valueOf).collect(Collectors.toSet()));
      return new Network(planned, tables, random, trouble, disk);
    }

    Network orderly() {
      return network("", new Random(0), 0, new Network.Disk()).run(TO_THE_END);
    }
  }

  @Provide
  Arbitrary<Pair> pairs() {
    return Combinators.combine(
            Arbitraries.integers().between(0, ROWS - 1).set().ofMaxSize(40),
            Arbitraries.of(false, true))
        .as(Pair::new);
  }

  @Property(seed = "13", tries = 100)
  void anOrderlyDrillKeepsEachDifferenceOnce(@ForAll("pairs") Pair pair) {
    Network orderly = pair.orderly();

    List<Integer> expected =
        pair.differing().stream().filter(key -> !pair.confirms() || key % 3 != 0).sorted().toList();
    assertThat(orderly.report.status())
        .isEqualTo(expected.isEmpty() ? Status.PASSED : Status.MISMATCHED);
    assertThat(orderly.report.source().count()).isEqualTo(ROWS);
    assertThat(keys(orderly.kept)).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(keys(orderly.report.rows().sample())).isEqualTo(expected.stream().limit(5).toList());
  }

  @Property(seed = "13", tries = 400)
  void reorderedRepeatedAndLostEventsGiveTheOrderlyVerdictOrAFailure(
      @ForAll("pairs") Pair pair,
      @ForAll @DoubleRange(min = 0.01, max = 0.35) double trouble,
      @ForAll Random random) {
    Network troubled = pair.network("", random, trouble, new Network.Disk()).run(TO_THE_END);

    boolean failed = troubled.report.status() == Status.FAILED;
    if (failed) {
      assertThat(troubled.report.error()).endsWith("which was asked 5 times");
      assertThat(troubled.kept).isEmpty();
    } else {
      assertSameEnd(troubled, pair.orderly());
    }
    Statistics.collect(failed);
    Statistics.coverage(
        ends -> {
          ends.check(true).count(count -> count >= 40);
          ends.check(false).count(count -> count >= 40);
        });
  }

  @Property(seed = "13", tries = 200)
  void anEarlyStopKeepsJustTheFindingsThatItCounts(
      @ForAll("pairs") Pair pair,
      @ForAll @IntRange(min = 1, max = 10) int limit,
      @ForAll Random random) {
    Network stopped =
        new Pair(pair.differing(), false)
            .network(", max_differences: " + limit, random, 0.05, new Network.Disk())
            .run(TO_THE_END);
    Assume.that(stopped.report.status() != Status.FAILED);

    List<Integer> kept = keys(stopped.kept);
    assertThat(stopped.report.rows().summary().partial())
        .isEqualTo(pair.differing().size() > limit);
    assertThat(kept)
        .doesNotHaveDuplicates()
        .hasSize((int) stopped.report.rows().summary().differences())
        .allMatch(pair.differing()::contains);
    assertThat(keys(stopped.report.rows().sample()))
        .isEqualTo(kept.stream().sorted().limit(5).toList());
  }

  @Property(seed = "13", tries = 200)
  void aDrillThatBrokeOffGoesOnFromItsStore(
      @ForAll("pairs") Pair pair,
      @ForAll @IntRange(max = 100) int events,
      @ForAll boolean fails,
      @ForAll Random random) {
    Network.Disk disk = new Network.Disk();
    Network first = pair.network("", random, 0, disk).run(events);
    Assume.that(first.report == null);
    if (fails) {
      disk.tasks
          .values()
          .forEach(task -> first.drill.result("broken", TaskResult.failed(task, "disk full")));
      first.drill.failed(Drill.PLANNING, "disk full");
    }
    first.drill.cancelled();
    first.run(TO_THE_END);
    assertThat(first.report.status()).isEqualTo(fails ? Status.FAILED : Status.CANCELLED);
    assertThat(first.kept).isEmpty();

    assertSameEnd(pair.network("", random, 0, disk).run(TO_THE_END), pair.orderly());
  }

  private static void assertSameEnd(Network actual, Network orderly) {
    assertThat(actual.report).isEqualTo(orderly.report);
    assertThat(actual.kept).isEqualTo(orderly.kept);
  }

  private static List<Integer> keys(List<RowFinding> rows) {
    return rows.stream().map(row -> Integer.valueOf(row.key().get("id"))).toList();
  }
}
