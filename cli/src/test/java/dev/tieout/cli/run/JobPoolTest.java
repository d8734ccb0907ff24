package dev.tieout.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.cli.run.JobPool.Job;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.reading.SuiteOptions;
import dev.tieout.core.suite.reading.SuiteReader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class JobPoolTest {
  private final Suite suite =
      SuiteReader.read(
          """
          connections:
            wide: {duckdb: {database: ":memory:"}, parallelism: 256}
            three: {duckdb: {database: ":memory:"}, parallelism: 3}
            one: {duckdb: {database: ":memory:"}, parallelism: 1}
          defaults: {source: {table: t}, target: {table: t}}
          reconciliations:
            narrowed: {source: {connection: wide}, target: {connection: three}}
            wide: {source: {connection: wide}, target: {connection: wide}}
            single: {source: {connection: one}, target: {connection: one}}
          """,
          Path.of("suite.yaml"),
          SuiteOptions.sealed(Path.of(""), Instant.now()));
  private final Reconciliation narrowed = suite.reconciliations().get(0);
  private final Reconciliation wide = suite.reconciliations().get(1);
  private final Reconciliation single = suite.reconciliations().get(2);
  private final JobPool pool = new JobPool(suite.connections(), JobPool.MOST_JOBS);

  @AfterEach
  void close() {
    pool.close();
  }

  @Test
  void runsAsManyAtOnceAsTheNarrowerConnectionAllows() {
    Phaser threeTogether = new Phaser(3);
    AtomicInteger running = new AtomicInteger();
    List<Job<Integer>> jobs = new ArrayList<>();
    for (int job = 0; job < 300; job++) {
      jobs.add(
          pool.submit(
              narrowed,
              () -> {
                int atOnce = running.incrementAndGet();
                threeTogether.arriveAndAwaitAdvance();
                running.decrementAndGet();
                return atOnce;
              }));
    }
    assertThat(jobs.stream().mapToInt(Job::await).max()).hasValue(3);
  }

  @Test
  void aStuckConnectionHoldsUpNoOther() {
    CompletableFuture<String> stuck = new CompletableFuture<>();
    for (int job = 0; job < 1000; job++) {
      pool.submit(wide, stuck::join);
    }
    assertThat(pool.submit(single, () -> "done").await()).isEqualTo("done");
    stuck.complete("");
  }

  @Test
  void anErrorReachesTheWaiterAndFreesTheSlot() {
    Job<String> job =
        pool.submit(
            single,
            () -> {
              throw new OutOfMemoryError();
            });
    assertThatThrownBy(job::await).isInstanceOf(OutOfMemoryError.class);
    assertThat(pool.submit(single, () -> "next").await()).isEqualTo("next");
  }
}
