package dev.tieout.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.WorkId;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class JobsTest {
  private static final WorkId SLOW = new WorkId("run", 0, "plan", "0");
  private static final WorkId OTHER = new WorkId("run", 1, "plan", "0");

  private final BlockingQueue<Message> sent = new LinkedBlockingQueue<>();
  private final BlockingQueue<String> happened = new LinkedBlockingQueue<>();
  private final Jobs jobs =
      new Jobs(
          2,
          letter -> {
            sent.add(Letter.open(letter.body()));
            return CompletableFuture.completedFuture(null);
          });

  @AfterEach
  void close() {
    jobs.close();
  }

  @Test
  void claimsWorkAtOnceAndKeepsSayingSo() throws InterruptedException {
    jobs.start(SLOW, untilCancelled("slow"), () -> 7, happened::add);

    assertThat(sent.poll()).isEqualTo(new Message.Heartbeat(SLOW, 0));
    assertThat(sent.take()).isEqualTo(new Message.Heartbeat(SLOW, 7));
  }

  @Test
  void slowWorkNeitherRunsTwiceNorHoldsUpTheRest() throws InterruptedException {
    jobs.start(SLOW, untilCancelled("slow"), () -> 7, happened::add);
    assertThat(happened.take()).isEqualTo("slow started");

    jobs.start(SLOW, untilCancelled("repeat"), () -> 7, happened::add);
    jobs.start(OTHER, cancellation -> happened.add("other ran"), () -> 7, happened::add);

    assertThat(happened.take()).isEqualTo("other ran");
  }

  @Test
  void stopsOnlyTheNamedReconciliation() throws InterruptedException {
    jobs.start(SLOW, untilCancelled("slow"), () -> 7, happened::add);
    jobs.start(OTHER, untilCancelled("other"), () -> 7, happened::add);
    happened.take();
    happened.take();

    jobs.stop(new Message.Stop(WorkId.planning("run", 1)));

    assertThat(happened).containsExactly("other cancelled");
  }

  @Test
  void givesWorkBackWhenItIsAskedToStop() throws InterruptedException {
    jobs.start(SLOW, untilCancelled("slow"), () -> 0, happened::add);
    happened.take();

    jobs.close();
    jobs.start(OTHER, untilCancelled("late"), () -> 0, happened::add);

    assertThat(sent).endsWith(new Message.Released(SLOW), new Message.Released(OTHER));
    assertThat(happened).containsExactly("slow cancelled");
  }

  @Test
  void givesBackOnlyTheWorkThatWaitsAndCanTakeItAgain() throws InterruptedException {
    WorkId waiting = new WorkId("run", 2, "plan", "0");
    jobs.start(SLOW, untilCancelled("slow"), () -> 0, happened::add);
    jobs.start(OTHER, untilCancelled("other"), () -> 0, happened::add);
    happened.take();
    happened.take();
    jobs.start(waiting, cancellation -> happened.add("first ran"), () -> 0, happened::add);

    jobs.releaseWaiting();
    jobs.start(waiting, cancellation -> happened.add("second ran"), () -> 0, happened::add);
    jobs.stop(new Message.Stop(SLOW));

    assertThat(sent)
        .filteredOn(Message.Released.class::isInstance)
        .containsExactly(new Message.Released(waiting));
    assertThat(List.of(happened.take(), happened.take()))
        .containsExactlyInAnyOrder("slow cancelled", "second ran");
  }

  @Test
  void reportsAnUnforeseenErrorWithoutItsMessage() throws InterruptedException {
    jobs.start(SLOW, cancellation -> Integer.parseInt("secret key"), () -> 7, happened::add);

    assertThat(happened.take()).contains("NumberFormatException").doesNotContain("secret");
  }

  private Consumer<Cancellation> untilCancelled(String name) {
    return cancellation -> {
      CompletableFuture<Void> cancelled = new CompletableFuture<>();
      cancellation.onCancel(
          () -> {
            happened.add(name + " cancelled");
            cancelled.complete(null);
          });
      happened.add(name + " started");
      cancelled.join();
      throw Failure.cancelled();
    };
  }
}
