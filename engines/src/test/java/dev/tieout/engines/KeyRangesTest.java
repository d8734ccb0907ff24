package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.statistics.Statistics;

/** The planner's ranges and the bisector's children, as a real database reads their conditions. */
class KeyRangesTest {
  private static final List<Long> ENDS = List.of(Long.MIN_VALUE, -1L, 0L, Long.MAX_VALUE);

  private final Rig rig = Rig.checksumming(Engine.DUCKDB, Engine.DUCKDB);

  @AfterProperty
  void close() {
    rig.close();
  }

  @Property(seed = "13", tries = 12)
  void eachRowIsCountedOnceAndEachDifferenceFoundOnce(
      @ForAll Random random, @ForAll boolean hidesKeys) {
    List<Long> keys = new ArrayList<>(Collections.nCopies(random.nextInt(3), null));
    ENDS.stream().filter(end -> random.nextInt(4) == 0).forEach(keys::add);
    for (int cluster = random.nextInt(4); cluster >= 0; cluster--) {
      long start = random.nextLong() >> (20 + random.nextInt(44));
      random.longs(40, start, start + (1L << random.nextInt(30))).forEach(keys::add);
    }
    List<Long> inOrder =
        keys.stream().sorted(Comparator.nullsFirst(Comparator.naturalOrder())).toList();
    Set<Long> changed =
        new HashSet<>(Arrays.asList(null, inOrder.get(0), inOrder.get(keys.size() - 1)));
    keys.stream().filter(key -> random.nextInt(20) == 0).forEach(changed::add);
    rig.source("id bigint, v int", keys.stream().map(key -> key + ", 0").toArray(String[]::new))
        .target(
            "id bigint, v int",
            keys.stream()
                .map(key -> key + (changed.contains(key) ? ", 1" : ", 0"))
                .toArray(String[]::new));

    ReconciliationReport report =
        rig.reconcile(
            "key_columns: [id]",
            "bisection: {factor: 2, threshold: 2}",
            "reporting: {level: " + (hidesKeys ? "count_only}" : "with_keys}"));

    assertThat(report.error()).isNull();
    assertThat(report.source().count()).isEqualTo(keys.size());
    assertThat(report.rows().summary())
        .isEqualTo(new Summary(0, 0, keys.stream().filter(changed::contains).count(), 0, false));
    Statistics.collect(report.rows().segments().size() > 1);
    Statistics.coverage(cut -> cut.check(true).percentage(percent -> percent >= 50));
  }
}
