package dev.tieout.planner;

import dev.tieout.backend.RunLog;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.messages.Message.PreviewMade;
import dev.tieout.core.messages.Message.PreviewRequest;
import dev.tieout.core.plan.Preview;
import dev.tieout.core.plan.Previewer;
import dev.tieout.core.schema.Catalogs;
import dev.tieout.core.schema.Surveyor;
import dev.tieout.core.suite.Reconciliation;
import io.quarkus.logging.Log;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Answers previews on a few threads of their own, so that they take none from runs. */
final class PreviewJobs implements AutoCloseable {
  private static final int THREADS = 4;

  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
  private final ScheduledExecutorService alarms = Executors.newSingleThreadScheduledExecutor();
  private final Catalogs databases;
  private final Consumer<PreviewMade> answer;

  PreviewJobs(Catalogs databases, Consumer<PreviewMade> answer) {
    this.databases = databases;
    this.answer = answer;
  }

  void start(PreviewRequest request) {
    threads.execute(() -> run(request));
  }

  @Override
  public void close() {
    threads.shutdownNow();
    alarms.shutdown();
  }

  private void run(PreviewRequest request) {
    long millisLeft = Duration.between(Instant.now(), request.deadline()).toMillis();
    if (millisLeft <= 0) {
      return;
    }
    Cancellation cancellation = new Cancellation();
    Future<?> alarm = alarms.schedule(cancellation::cancel, millisLeft, TimeUnit.MILLISECONDS);
    Reconciliation definition = request.definition();
    Preview preview;
    try {
      preview =
          request.survey()
              ? Preview.of(definition.name(), Surveyor.survey(databases, definition, cancellation))
              : Previewer.preview(databases, definition, cancellation);
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      if (cancellation.isCancelled()) {
        return;
      }
      preview = Preview.failed(definition.name(), "internal error: " + RunLog.withoutData(e));
      Log.error(preview.error());
    } finally {
      alarm.cancel(false);
    }
    answer.accept(new PreviewMade(request.question(), request.position(), preview));
  }
}
