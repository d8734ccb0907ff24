package dev.tieout.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.WorkId;
import java.time.Duration;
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
    jobs.start(SLOW, untilCancelled("slow"), happened::add);

    Message.Heartbeat claim = (Message.Heartbeat) sent.remove();
    assertThat(claim.work()).isEqualTo(SLOW);
    assertThat(sent.take()).isEqualTo(new Message.Heartbeat(SLOW, claim.holder(), 7, List.of()));
  }

  @Test
  void slowWorkNeitherRunsTwiceNorHoldsUpTheRest() throws InterruptedException {
    jobs.start(SLOW, untilCancelled("slow"), happened::add);
    assertThat(happened.take()).isEqualTo("slow started");

    jobs.start(SLOW, untilCancelled("repeat"), happened::add);
    jobs.start(OTHER, job -> happened.add("other ran"), happened::add);

    assertThat(happened.take()).isEqualTo("other ran");
  }

  @Test
  void stopsOnlyTheNamedReconciliation() throws InterruptedException {
    jobs.start(SLOW, untilCancelled("slow"), happened::add);
    jobs.start(OTHER, untilCancelled("other"), happened::add);
    happened.take();
    happened.take();

    jobs.hear(new Message.Stop(WorkId.planning("run", 1)), this::heard);

    assertThat(happened).containsExactly("other cancelled");
  }

  @Test
  void givesWorkBackWhenItIsAskedToStop() throws InterruptedException {
    jobs.start(SLOW, untilCancelled("slow"), happened::add);
    happened.take();

    jobs.close();
    jobs.start(OTHER, untilCancelled("late"), happened::add);

    assertThat(sent)
        .endsWith(new Message.Released(SLOW, holder()), new Message.Released(OTHER, holder()));
    assertThat(happened).containsExactly("slow cancelled");
  }

  @Test
  void givesBackOnlyTheWorkThatWaitsAndCanTakeItAgain() throws InterruptedException {
    WorkId waiting = new WorkId("run", 2, "plan", "0");
    jobs.start(SLOW, untilCancelled("slow"), happened::add);
    jobs.start(OTHER, untilCancelled("other"), happened::add);
    happened.take();
    happened.take();
    jobs.start(waiting, job -> happened.add("first ran"), happened::add);

    jobs.releaseWaiting();
    jobs.start(waiting, job -> happened.add("second ran"), happened::add);
    jobs.hear(new Message.Stop(SLOW), this::heard);

    assertThat(sent)
        .filteredOn(Message.Released.class::isInstance)
        .containsExactly(new Message.Released(waiting, holder()));
    assertThat(List.of(happened.take(), happened.take()))
        .containsExactlyInAnyOrder("slow cancelled", "second ran");
  }

  @Test
  void reportsAnUnforeseenErrorWithoutItsMessage() throws InterruptedException {
    jobs.start(SLOW, job -> Integer.parseInt("secret key"), happened::add);

    assertThat(happened.take()).contains("NumberFormatException").doesNotContain("secret");
  }

  @Test
  void stopsWorkOnlyIfItIsTheOneDismissed() throws InterruptedException {
    jobs.start(SLOW, untilCancelled("slow"), happened::add);
    happened.take();

    jobs.hear(new Message.Dismissed(SLOW, "another"), this::heard);
    assertThat(happened).isEmpty();
    jobs.hear(new Message.Dismissed(SLOW, holder()), this::heard);
    assertThat(happened).containsExactly("slow cancelled");
  }

  @Test
  void pausedWorkSaysWhyAndHoldsUpNoOther() throws InterruptedException {
    Consumer<HeldWork> paused =
        job -> {
          while (true) {
            job.waits("shop is paused");
            job.cancellation().pause(Duration.ofMillis(100));
          }
        };
    jobs.start(SLOW, paused, happened::add);
    jobs.start(OTHER, paused, happened::add);
    jobs.start(new WorkId("run", 2, "plan", "0"), job -> happened.add("third ran"), happened::add);

    assertThat(happened.take()).isEqualTo("third ran");
    Message.Heartbeat explained =
        new Message.Heartbeat(SLOW, holder(), 0, List.of("shop is paused"));
    while (!sent.take().equals(explained)) {
      assertThat(happened).isEmpty();
    }
  }

  @Test
  void countsTheRowsOfOtherProcessesAndNotItsOwnTwice() {
    jobs.tell("shop", 5);
    jobs.hear(sent.remove(), this::heard);
    jobs.hear(new Message.RowsRead("another", "shop", 9), this::heard);

    assertThat(happened).containsExactly("shop 9");
  }

  private void heard(String connection, long rows) {
    happened.add(connection + " " + rows);
  }

  private String holder() {
    return ((Message.Heartbeat) sent.element()).holder();
  }

  private Consumer<HeldWork> untilCancelled(String name) {
    return job -> {
      job.rowsRead().add(7);
      CompletableFuture<Void> cancelled = new CompletableFuture<>();
      job.cancellation()
          .onCancel(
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
