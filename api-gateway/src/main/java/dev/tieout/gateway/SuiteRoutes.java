package dev.tieout.gateway;

import dev.tieout.core.json.Json;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RerunRequest;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.StoredSuite;
import dev.tieout.core.rerun.Rerun;
import dev.tieout.core.suite.reading.StoredSuites;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.core.verdict.Parent;
import dev.tieout.gateway.callers.Caller;
import dev.tieout.gateway.forwarding.AuditService;
import dev.tieout.gateway.forwarding.Suites;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The routes that run, rerun, check and keep suites. */
@Path("/api/v1")
public class SuiteRoutes {
  private static final int KEY_LENGTH = 255;
  private static final List<String> RERUN_PARAMETERS =
      List.of("include", "exclude", "drill", "add_group_column");

  @Inject Suites suites;
  @Inject AuditService audit;

  @POST
  @Path("runs")
  public Response run(
      @RestQuery @DefaultValue("true") String drill,
      @RestHeader("Idempotency-Key") @Nullable String idempotencyKey,
      InputStream content,
      RoutingContext route)
      throws IOException {
    return accepted(
        suites.run(read(content), flag("drill", drill), Caller.of(route), key(idempotencyKey)));
  }

  @POST
  @Path("checks")
  public Response check(
      @RestQuery @DefaultValue("true") String db,
      @RestQuery @DefaultValue("false") String survey,
      InputStream content)
      throws IOException {
    if (!flag("survey", survey)) {
      return json(200, suites.preview(read(content), flag("db", db))).build();
    }
    if (!flag("db", db)) {
      throw new Refusal(400, "a survey asks the databases, so it cannot go with db=false");
    }
    return json(200, suites.survey(read(content))).build();
  }

  @PUT
  @Path("suites/{name}")
  public Response save(String name, InputStream content, RoutingContext route) throws IOException {
    StoredSuite.Saved saved = suites.save(name, read(content), Caller.of(route));
    return json(saved.created() ? 201 : 200, saved.suite()).build();
  }

  @GET
  @Path("suites/{name}")
  public Response get(String name) {
    return json(200, suites.get(name)).build();
  }

  @DELETE
  @Path("suites/{name}")
  public void delete(String name) {
    suites.delete(name);
  }

  @POST
  @Path("suites/{name}/runs")
  public Response runStored(
      String name,
      @RestQuery @DefaultValue("true") String drill,
      @RestHeader("Idempotency-Key") @Nullable String idempotencyKey,
      InputStream content,
      RoutingContext route)
      throws IOException {
    return accepted(
        suites.runStored(
            name,
            StoredSuites.choicesIn(read(content)),
            flag("drill", drill),
            Caller.of(route),
            key(idempotencyKey)));
  }

  @POST
  @Path("runs/{id}/recheck")
  public Response recheck(String id, @Nullable String body, RoutingContext route) {
    if (!route.queryParam("add_group_column").isEmpty()) {
      throw new Refusal(400, "add_group_column belongs to drill-deeper");
    }
    return rerun(id, Parent.Relation.RECHECK, body, route);
  }

  @POST
  @Path("runs/{id}/drill-deeper")
  public Response drillDeeper(String id, @Nullable String body, RoutingContext route) {
    return rerun(id, Parent.Relation.DRILL_DEEPER, body, route);
  }

  private Response rerun(
      String id, Parent.Relation relation, @Nullable String body, RoutingContext route) {
    boolean hasBody = body != null && !body.matches("\\s*(\\{\\s*}\\s*)?");
    if (hasBody || !RERUN_PARAMETERS.containsAll(route.queryParams().names())) {
      throw new Refusal(
          400, "this route takes no body, and in its query " + String.join(", ", RERUN_PARAMETERS));
    }
    Rerun rerun =
        new Rerun(
            relation,
            route.queryParam("include"),
            route.queryParam("exclude"),
            route.queryParam("add_group_column"));
    RerunRequest request =
        new RerunRequest(
            id,
            rerun,
            flag("drill", route.request().getParam("drill", "true")),
            Caller.of(route).name(),
            key(route.request().getHeader("Idempotency-Key")));
    return accepted(audit.rerun(request));
  }

  private static byte[] read(InputStream content) throws IOException {
    byte[] body = content.readNBytes(SuiteReader.MAX_BYTES + 1);
    if (body.length > SuiteReader.MAX_BYTES) {
      throw new Refusal(413, "a suite has at most " + (SuiteReader.MAX_BYTES >> 20) + " MB");
    }
    return body;
  }

  private static boolean flag(String name, String value) {
    if (!value.equals("true") && !value.equals("false")) {
      throw new Refusal(400, name + " must be true or false, not '" + value + "'");
    }
    return Boolean.parseBoolean(value);
  }

  private static @Nullable String key(@Nullable String header) {
    if (header != null && header.length() > KEY_LENGTH) {
      throw new Refusal(400, "an Idempotency-Key has at most " + KEY_LENGTH + " characters");
    }
    return header == null || header.isBlank() ? null : header;
  }

  private static Response accepted(RunState run) {
    return json(202, run).header("Location", "/api/v1/runs/" + run.runId()).build();
  }

  private static Response.ResponseBuilder json(int status, Object body) {
    return Response.status(status)
        .entity(Json.write(body))
        .type(MediaType.APPLICATION_JSON_TYPE.withCharset("UTF-8"))
        .header("Cache-Control", "no-store")
        .header("X-Content-Type-Options", "nosniff");
  }
}
