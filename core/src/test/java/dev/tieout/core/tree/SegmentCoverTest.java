package dev.tieout.core.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.access.Span;
import dev.tieout.core.plan.Planned;
import dev.tieout.core.plan.Task;
import dev.tieout.core.plan.Work;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.BigRange;
import net.jqwik.api.constraints.IntRange;

class SegmentCoverTest {
  private static final String HUGE = "100000000000000000000000000";

  @Property(seed = "13")
  void partsFollowEachOtherFromEndToEnd(
      @ForAll @BigRange(min = "-" + HUGE, max = HUGE) BigInteger first,
      @ForAll @BigRange(min = "0", max = HUGE) BigInteger length,
      @ForAll @IntRange(min = 1, max = 100) int most) {
    List<Span> parts = new Span(first, first.add(length)).split(most);

    assertThat(parts).hasSizeBetween(1, most);
    BigInteger next = first;
    for (Span part : parts) {
      assertThat(part.first()).isEqualTo(next).isLessThanOrEqualTo(part.last());
      next = part.last().add(BigInteger.ONE);
    }
    assertThat(next).isEqualTo(first.add(length).add(BigInteger.ONE));
  }

  @Property(seed = "13", tries = 300)
  void eachRowIsRuledOutOrFetchedExactlyOnce(
      @ForAll @BigRange(min = "-" + HUGE, max = HUGE) BigInteger first,
      @ForAll @IntRange(min = 0, max = 80) int bits,
      @ForAll @IntRange(min = 1, max = 9) int ranges,
      @ForAll @IntRange(min = 2, max = 5) int factor,
      @ForAll @IntRange(min = 1, max = 9) int threshold,
      @ForAll Random random) {
    Span extent = new Span(first, first.add(new BigInteger(bits, random)));
    List<BigInteger> keys = new ArrayList<>(Collections.nCopies(2, null));
    for (Span part : extent.split(ranges)) {
      for (int offset = -1; offset <= 1; offset++) {
        keys.add(part.first().add(BigInteger.valueOf(offset)));
        keys.add(part.last().add(BigInteger.valueOf(offset)));
      }
    }
    for (int row = 0; row < 100; row++) {
      keys.add(first.add(new BigInteger(random.nextInt(bits + 2), random)));
    }
    int oneIn = 1 + random.nextInt(12);
    Set<BigInteger> differing =
        new HashSet<>(keys.stream().filter(key -> random.nextInt(oneIn) == 0).toList());
    Planned planned =
        SimulatedTables.planned(
            extent, ranges, "bisection: {factor: %d, threshold: %d}".formatted(factor, threshold));
    SimulatedTables tables = new SimulatedTables(planned.plan(), keys, differing);

    List<BigInteger> fetched = new ArrayList<>();
    long settled = 0;
    Deque<Task> open = new ArrayDeque<>(planned.tasks());
    while (!open.isEmpty()) {
      Task task = open.remove();
      TaskResult result = tables.run(task, 1, page -> {});
      settled += result.rowsCompared();
      if (task.work() instanceof Work.Fetch fetch) {
        fetched.addAll(tables.rowsIn(fetch.segment()));
      }
      open.addAll(Branching.next(planned.plan(), task, result));
    }

    assertThat(settled).isEqualTo(keys.size());
    assertThat(fetched)
        .filteredOn(differing::contains)
        .containsExactlyInAnyOrderElementsOf(keys.stream().filter(differing::contains).toList());
  }
}
