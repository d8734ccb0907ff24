package dev.tieout.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.WorkId;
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
    jobs.start(SLOW, untilCancelled("slow"), happened::add);

    assertThat(sent.poll()).isEqualTo(new Message.Heartbeat(SLOW));
    assertThat(sent.take()).isEqualTo(new Message.Heartbeat(SLOW));
  }

  @Test
  void slowWorkNeitherRunsTwiceNorHoldsUpTheRest() throws InterruptedException {
    jobs.start(SLOW, untilCancelled("slow"), happened::add);
    assertThat(happened.take()).isEqualTo("slow started");

    jobs.start(SLOW, untilCancelled("repeat"), happened::add);
    jobs.start(OTHER, cancellation -> happened.add("other ran"), happened::add);

    assertThat(happened.take()).isEqualTo("other ran");
  }

  @Test
  void stopsOnlyTheNamedReconciliation() throws InterruptedException {
    jobs.start(SLOW, untilCancelled("slow"), happened::add);
    jobs.start(OTHER, untilCancelled("other"), happened::add);
    happened.take();
    happened.take();

    jobs.stop(new Message.Stop(WorkId.planning("run", 1)));

    assertThat(happened).containsExactly("other cancelled");
  }

  @Test
  void reportsAnUnforeseenErrorWithoutItsMessage() throws InterruptedException {
    jobs.start(SLOW, cancellation -> Integer.parseInt("secret key"), happened::add);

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
