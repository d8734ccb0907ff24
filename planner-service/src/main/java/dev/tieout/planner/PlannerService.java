package dev.tieout.planner;

import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import dev.tieout.backend.HeldWork;
import dev.tieout.backend.Inbox;
import dev.tieout.backend.Jobs;
import dev.tieout.backend.OperatorFile;
import dev.tieout.backend.Publisher;
import dev.tieout.core.access.Databases;
import dev.tieout.core.execution.Resumption;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.json.Json;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.Message.PlanRequest;
import dev.tieout.core.plan.Planned;
import dev.tieout.core.plan.Planner;
import dev.tieout.core.plan.Task;
import dev.tieout.core.reload.Watched;
import dev.tieout.core.suite.Receiver;
import dev.tieout.core.suite.reading.ConnectionsFile;
import dev.tieout.core.suite.reading.Receivers;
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
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Turns each run request into a plan and its first task, and runs the audit service's errands. */
@Singleton
public final class PlannerService {
  private static final int DIGEST_LENGTH = 32;

  private record Settings(ConnectionsFile file, List<Receiver> receivers) {
    static Settings read(Path file, Map<String, String> environment) {
      return new Settings(
          ConnectionsFile.read(file, environment), Receivers.read(file, environment));
    }
  }

  private final Inbox inbox;
  private final Publisher publisher;
  private final Watched<Settings> settings;
  private final ConnectionPools pools;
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
    this.settings = OperatorFile.watch(connectionsFile, Settings::read);
    this.jobs = new Jobs(concurrency, publisher::post);
    this.pools = ConnectionPools.forService(settings.get().file().connections(), jobs::tell);
    this.previews = new PreviewJobs(pools, publisher::send);
    this.webhooks = new Webhooks(settings.get().receivers(), publisher::send);
    this.planningTime = metrics.timer("tieout.planning");
  }

  @Startup
  void start() {
    describeConnections();
    settings.follow(
        changed -> {
          pools.replace(changed.file().connections());
          webhooks.replace(changed.receivers());
          describeConnections();
          Log.info("the changed connections are in force");
        });
  }

  private void describeConnections() {
    Settings now = settings.get();
    publisher.send(
        new Message.ConnectionsDescribed(
            now.file().policies(), now.receivers().stream().map(Receiver::subscription).toList()));
  }

  @Shutdown
  void stop() {
    jobs.close();
    settings.close();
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
    inbox.deliver(record, message -> jobs.hear(message, pools::heard));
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
        job -> plan(request, job),
        error -> publisher.send(new Message.PlanFailed(request.work(), error)));
  }

  private void plan(PlanRequest request, HeldWork job) {
    Cancellation cancellation = job.cancellation();
    Asker asker = new Asker(request.work().label(), job::waits);
    if (request.again()) {
      pools.endEarlierQueries(asker, request.definition(), cancellation);
    }
    Databases databases = jobs.whileHeard(pools.askedBy(asker), job);
    if (request.fingerprint() != null
        && Resumption.holds(databases, request.definition(), request.fingerprint(), cancellation)) {
      publisher.send(new Message.VerdictHolds(request.work()));
      return;
    }
    if (request.earlier() != null && Resumption.holds(databases, request.earlier(), cancellation)) {
      publisher.send(new Message.PlanHolds(request.work()));
      return;
    }
    Timer.Sample start = Timer.start();
    Planner planner = new Planner(databases);
    Planned planned =
        request.listed() == null
            ? planner.plan(request.definition(), request.drill(), cancellation)
            : planner.planListed(request.definition(), request.listed(), cancellation);
    long millis = start.stop(planningTime) / 1_000_000;
    String digest = sha256Hex(Json.write(planned)).substring(0, DIGEST_LENGTH);
    publisher.send(new Message.PlanMade(request.work(), digest, planned));
    // The first task takes over the share of each connection that planning was given.
    Task first = planned.tasks().get(0);
    publisher.send(
        new Message.TaskRequest(
            request.work().task(digest, first), planned.plan(), first, request.partition(), false));
    Log.infof(
        "planned %s as %d tasks in %d ms",
        request.definition().name(), planned.tasks().size(), millis);
  }
}
