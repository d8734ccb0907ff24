package dev.tieout.core.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.failure.Cancellation;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HeadroomTest {
  private final Cancellation cancellation = new Cancellation();

  @Test
  void onAnIdleMachineEveryStreamStartsWithoutAnyEnding() {
    Headroom headroom = new Headroom(1, () -> 0);
    Phaser together = new Phaser(4);

    List<CompletableFuture<Integer>> streams =
        Stream.generate(
                () -> start(() -> headroom.admit(cancellation, together::arriveAndAwaitAdvance)))
            .limit(4)
            .toList();

    assertThat(streams)
        .allSatisfy(stream -> assertThat(stream).succeedsWithin(Duration.ofMinutes(1)));
  }

  @Test
  void onABusyOneAStreamWaitsUntilAnotherEndsOrItIsCancelled() {
    Semaphore glances = new Semaphore(0);
    Headroom headroom =
        new Headroom(
            1,
            () -> {
              glances.release();
              return 1;
            });

    CompletableFuture<Integer> later =
        headroom.admit(
            cancellation,
            () -> {
              Cancellation own = new Cancellation();
              CompletableFuture<Integer> cancelled = start(() -> headroom.admit(own, () -> 1));
              CompletableFuture<Integer> waiting =
                  start(() -> headroom.admit(cancellation, () -> 2));
              glances.acquireUninterruptibly(3);
              own.cancel();
              assertThat(cancelled).failsWithin(Duration.ofMinutes(1));
              assertThat(waiting).isNotDone();
              return waiting;
            });

    assertThat(later.join()).isEqualTo(2);
  }

  private static CompletableFuture<Integer> start(Supplier<Integer> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }
}
