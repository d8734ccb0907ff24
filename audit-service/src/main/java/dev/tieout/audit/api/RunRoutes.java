package dev.tieout.audit.api;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tieout.audit.runs.OperatorConnections;
import dev.tieout.audit.runs.Reruns;
import dev.tieout.audit.runs.RunReports;
import dev.tieout.audit.runs.Submissions;
import dev.tieout.audit.store.Signals;
import dev.tieout.audit.suites.Shelf;
import dev.tieout.core.json.Json;
import dev.tieout.core.messages.Message.ConnectionsDescribed;
import dev.tieout.core.messages.RerunRequest;
import dev.tieout.core.messages.RunRequest;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.RunState.RunPage;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Runs, for the gateway. It forwards the routes under /api/v1 as they are. */
@Path("/")
@Produces(MediaType.APPLICATION_JSON)
public class RunRoutes {

  @Inject Submissions submissions;
  @Inject Shelf shelf;
  @Inject Reruns reruns;
  @Inject RunReports runs;
  @Inject OperatorConnections catalog;
  @Inject Signals signals;

  @GET
  @Path("internal/connections")
  public ConnectionsDescribed connections() {
    return new ConnectionsDescribed(catalog.connections(), List.of());
  }

  @POST
  @Path("internal/runs")
  public Response submit(RunRequest request) {
    return accepted(shelf.run(request));
  }

  @POST
  @Path("internal/reruns")
  public Response rerun(RerunRequest request) {
    return accepted(reruns.start(request));
  }

  @GET
  @Path("api/v1/runs")
  public RunPage list(
      @RestQuery @Nullable String suite,
      @RestQuery @Nullable String status,
      @RestQuery @Nullable String cursor,
      @RestQuery @Nullable String limit) {
    return runs.list(
        Parameters.text(suite),
        Parameters.runStatus(status),
        Parameters.before(cursor),
        Parameters.limit(limit));
  }

  @GET
  @Path("api/v1/runs/{id}")
  @Blocking
  public Uni<Response> report(
      String id,
      @RestQuery @Nullable String wait,
      @RestQuery @Nullable String reports,
      RoutingContext route) {
    boolean listed =
        !"false".equals(Parameters.choice("reports", reports, List.of("true", "false")));
    return ended(id, Instant.now().plus(Parameters.waitTime(wait)))
        .map(waited -> answer(route, runs.report(id, listed)));
  }

  @POST
  @Path("api/v1/runs/{id}/cancel")
  public RunState cancel(String id) {
    submissions.cancel(id);
    return runs.state(id);
  }

  // Holds no thread while it waits.
  private Uni<Void> ended(String id, Instant until) {
    CompletableFuture<Void> signal = signals.next(id);
    long millisLeft = Duration.between(Instant.now(), until).toMillis();
    if (millisLeft <= 0 || runs.state(id).status() != Status.RUNNING) {
      return Uni.createFrom().voidItem();
    }
    return Uni.createFrom()
        .completionStage(signal.completeOnTimeout(null, millisLeft, TimeUnit.MILLISECONDS))
        .emitOn(Infrastructure.getDefaultWorkerPool())
        .chain(() -> ended(id, until));
  }

  private static Response accepted(RunState run) {
    return Response.accepted(run).header("Location", "/api/v1/runs/" + run.runId()).build();
  }

  private static Response answer(RoutingContext route, RunReport report) {
    return Streamed.answer(
        route,
        MediaType.APPLICATION_JSON,
        out ->
            Json.MAPPER
                .writer()
                .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                .writeValue(out, report));
  }
}
