package dev.tieout.worker;

import dev.tieout.backend.Inbox;
import dev.tieout.backend.Jobs;
import dev.tieout.backend.OperatorFile;
import dev.tieout.backend.Publisher;
import dev.tieout.core.execution.TaskRunner;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.Message.TaskRequest;
import dev.tieout.core.suite.reading.ConnectionsFile;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.engines.ConnectionPools;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.quarkus.logging.Log;
import io.quarkus.runtime.Shutdown;
import io.quarkus.runtime.Startup;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Runs segment tasks, and publishes each one's findings and then its result. */
@Startup
@Singleton
public final class WorkerService {
  private final Inbox inbox;
  private final Publisher publisher;
  private final TaskRunner runner;
  private final Jobs jobs;
  private final Timer taskTime;

  WorkerService(
      Inbox inbox,
      Publisher publisher,
      MeterRegistry metrics,
      @ConfigProperty(name = "tieout.connections") Path connectionsFile,
      @ConfigProperty(name = "tieout.concurrency") int concurrency) {
    this.inbox = inbox;
    this.publisher = publisher;
    ConnectionsFile connections = OperatorFile.read(connectionsFile);
    this.runner = new TaskRunner(ConnectionPools.forService(connections.connections()));
    this.jobs = new Jobs(concurrency, publisher::post);
    this.taskTime = metrics.timer("tieout.task");
  }

  @Shutdown
  void stop() {
    jobs.close();
  }

  void releaseWaitingTasks() {
    jobs.releaseWaiting();
  }

  @Incoming("tasks")
  @Blocking
  public void onTask(ConsumerRecord<String, String> record) {
    inbox.deliver(record, message -> accept((TaskRequest) message));
  }

  @Incoming("cancellations")
  @Blocking
  public void onCancellation(ConsumerRecord<String, String> record) {
    inbox.deliver(record, jobs::stop);
  }

  private void accept(TaskRequest request) {
    String attempt = UUID.randomUUID().toString();
    LongAdder rowsRead = new LongAdder();
    jobs.start(
        request.work(),
        cancellation -> run(request, attempt, cancellation, rowsRead),
        rowsRead::sum,
        error -> finish(request, attempt, TaskResult.failed(request.task(), error)));
  }

  private void run(
      TaskRequest request, String attempt, Cancellation cancellation, LongAdder rowsRead) {
    Timer.Sample start = Timer.start();
    TaskResult result =
        runner.run(
            request.plan(),
            request.task(),
            cancellation,
            page -> publisher.send(new Message.PageFound(request.work(), attempt, page)),
            rowsRead);
    // An error that this worker's own shutdown caused is no verdict.
    cancellation.check();
    long millis = start.stop(taskTime) / 1_000_000;
    finish(request, attempt, result);
    Log.infof(
        "task %s of %s took %d ms",
        request.task().path(), request.plan().definition().name(), millis);
  }

  private void finish(TaskRequest request, String attempt, TaskResult result) {
    publisher.send(new Message.TaskDone(request.work(), attempt, result));
  }
}
