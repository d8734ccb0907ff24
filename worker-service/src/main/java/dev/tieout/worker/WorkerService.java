package dev.tieout.worker;

import dev.tieout.backend.HeldWork;
import dev.tieout.backend.Inbox;
import dev.tieout.backend.Jobs;
import dev.tieout.backend.OperatorFile;
import dev.tieout.backend.Publisher;
import dev.tieout.core.execution.TaskRunner;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.Message.TaskRequest;
import dev.tieout.core.reload.Watched;
import dev.tieout.core.suite.reading.ConnectionsFile;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.engines.ConnectionPools;
import dev.tieout.engines.runtime.Asker;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.quarkus.logging.Log;
import io.quarkus.runtime.Shutdown;
import io.quarkus.runtime.Startup;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Runs segment tasks, and publishes each one's findings and then its result. */
@Startup
@Singleton
public final class WorkerService {
  private final Inbox inbox;
  private final Publisher publisher;
  private final Watched<ConnectionsFile> connections;
  private final ConnectionPools pools;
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
    this.jobs = new Jobs(concurrency, publisher::post);
    this.connections = OperatorFile.watch(connectionsFile, ConnectionsFile::read);
    this.pools = ConnectionPools.forService(connections.get().connections(), jobs::tell);
    this.runner = new TaskRunner(pools);
    this.taskTime = metrics.timer("tieout.task");
    connections.follow(
        changed -> {
          pools.replace(changed.connections());
          Log.info("the changed connections are in force");
        });
  }

  @Shutdown
  void stop() {
    jobs.close();
    connections.close();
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
    inbox.deliver(record, message -> jobs.hear(message, pools::heard));
  }

  private void accept(TaskRequest request) {
    String attempt = UUID.randomUUID().toString();
    jobs.start(
        request.work(),
        job -> run(request, attempt, job),
        error -> finish(request, attempt, TaskResult.failed(request.task(), error)));
  }

  private void run(TaskRequest request, String attempt, HeldWork job) {
    // The planner may have seen a change to the file a moment sooner.
    connections.look();
    Cancellation cancellation = job.cancellation();
    Asker asker = new Asker(request.work().label(), job::waits);
    if (request.again()) {
      pools.endEarlierQueries(asker, request.plan().definition(), cancellation);
    }
    Timer.Sample start = Timer.start();
    TaskResult result =
        runner.run(
            jobs.whileHeard(pools.askedBy(asker), job),
            request.plan(),
            request.task(),
            cancellation,
            page -> publisher.send(new Message.PageFound(request.work(), attempt, page)),
            job.rowsRead());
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
