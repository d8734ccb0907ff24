package dev.tieout.planner;

import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import dev.tieout.backend.Inbox;
import dev.tieout.backend.Jobs;
import dev.tieout.backend.OperatorFile;
import dev.tieout.backend.Publisher;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.json.Json;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.Message.PlanRequest;
import dev.tieout.core.plan.Planned;
import dev.tieout.core.plan.Planner;
import dev.tieout.core.plan.Task;
import dev.tieout.core.suite.Receiver;
import dev.tieout.core.suite.reading.ConnectionsFile;
import dev.tieout.engines.ConnectionPools;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.quarkus.logging.Log;
import io.quarkus.runtime.Shutdown;
import io.quarkus.runtime.Startup;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Turns each run request into a plan and its first task, and runs the audit service's errands. */
@Singleton
public final class PlannerService {
  private static final int DIGEST_LENGTH = 32;

  private final Inbox inbox;
  private final Publisher publisher;
  private final ConnectionsFile connections;
  private final List<Receiver> receivers;
  private final Planner planner;
  private final Jobs jobs;
  private final PreviewJobs previews;
  private final Webhooks webhooks;
  private final Timer planningTime;

  PlannerService(
      Inbox inbox,
      Publisher publisher,
      MeterRegistry metrics,
      @ConfigProperty(name = "tieout.connections") Path connectionsFile,
      @ConfigProperty(name = "tieout.concurrency") int concurrency) {
    this.inbox = inbox;
    this.publisher = publisher;
    this.connections = OperatorFile.read(connectionsFile);
    this.receivers = OperatorFile.receivers(connectionsFile);
    ConnectionPools pools = ConnectionPools.forService(connections.connections());
    this.planner = new Planner(pools);
    this.previews = new PreviewJobs(pools, publisher::send);
    this.webhooks = new Webhooks(receivers, publisher::send);
    this.jobs = new Jobs(concurrency, publisher::post);
    this.planningTime = metrics.timer("tieout.planning");
  }

  @Startup
  void describeConnections() {
    publisher.send(
        new Message.ConnectionsDescribed(
            connections.policies(), receivers.stream().map(Receiver::subscription).toList()));
  }

  @Shutdown
  void stop() {
    jobs.close();
    previews.close();
    webhooks.close();
  }

  @Incoming("requests")
  @Blocking
  public void onRequest(ConsumerRecord<String, String> record) {
    inbox.deliver(record, this::accept);
  }

  @Incoming("cancellations")
  @Blocking
  public void onCancellation(ConsumerRecord<String, String> record) {
    inbox.deliver(record, jobs::stop);
  }

  private void accept(Message message) {
    if (message instanceof Message.DescribeConnections) {
      describeConnections();
    } else if (message instanceof Message.PreviewRequest request) {
      previews.start(request);
    } else if (message instanceof Message.AlertRequest request) {
      webhooks.post(request);
    } else {
      startPlanning((PlanRequest) message);
    }
  }

  private void startPlanning(PlanRequest request) {
    jobs.start(
        request.work(),
        cancellation -> plan(request, cancellation),
        () -> 0,
        error -> publisher.send(new Message.PlanFailed(request.work(), error)));
  }

  private void plan(PlanRequest request, Cancellation cancellation) {
    Timer.Sample start = Timer.start();
    Planned planned = planner.plan(request.definition(), request.drill(), cancellation);
    long millis = start.stop(planningTime) / 1_000_000;
    String digest = sha256Hex(Json.write(planned)).substring(0, DIGEST_LENGTH);
    publisher.send(new Message.PlanMade(request.work(), digest, planned));
    // The first task takes over the share of each connection that planning was given.
    Task first = planned.tasks().get(0);
    publisher.send(
        new Message.TaskRequest(
            request.work().task(digest, first), planned.plan(), first, request.partition()));
    Log.infof(
        "planned %s as %d tasks in %d ms",
        request.definition().name(), planned.tasks().size(), millis);
  }
}
