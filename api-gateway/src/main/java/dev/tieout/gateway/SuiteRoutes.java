package dev.tieout.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.json.Json;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RerunRequest;
import dev.tieout.core.messages.RunChoices;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.StoredSuite;
import dev.tieout.core.rerun.Rerun;
import dev.tieout.core.suite.reading.RunLabels;
import dev.tieout.core.suite.reading.StoredSuites;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.core.verdict.Parent;
import dev.tieout.gateway.callers.Caller;
import dev.tieout.gateway.forwarding.AuditService;
import dev.tieout.gateway.forwarding.Intake;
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
import java.util.function.Function;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The routes that run, rerun, check and keep suites. */
@Path("/api/v1")
public class SuiteRoutes {
  private static final int KEY_LENGTH = 255;

  @Inject Intake intake;
  @Inject Suites suites;
  @Inject AuditService audit;

  @POST
  @Path("runs")
  @Takes(
      value = {"drill", "now"},
      lists = "annotation")
  public Response run(
      @RestQuery @DefaultValue("true") String drill,
      @RestHeader("Idempotency-Key") @Nullable String idempotencyKey,
      InputStream content,
      RoutingContext route)
      throws IOException {
    return with(
        content,
        route,
        sent ->
            accepted(
                suites.run(sent, flag("drill", drill), Caller.of(route), key(idempotencyKey))));
  }

  @POST
  @Path("checks")
  @Takes({"db", "survey", "now"})
  public Response check(
      @RestQuery @DefaultValue("true") String db,
      @RestQuery @DefaultValue("false") String survey,
      InputStream content,
      RoutingContext route)
      throws IOException {
    if (flag("survey", survey) && !flag("db", db)) {
      throw new Refusal(400, "a survey asks the databases, so it cannot go with db=false");
    }
    return with(
        content,
        route,
        sent ->
            json(
                    200,
                    flag("survey", survey)
                        ? suites.survey(sent)
                        : suites.preview(sent, flag("db", db)))
                .build());
  }

  @PUT
  @Path("suites/{name}")
  public Response save(String name, InputStream content, RoutingContext route) throws IOException {
    return with(
        content,
        route,
        sent -> {
          StoredSuite.Saved saved = suites.save(name, sent, Caller.of(route), expectation(route));
          return json(saved.created() ? 201 : 200, saved.suite())
              .tag(saved.suite().version())
              .build();
        });
  }

  @GET
  @Path("suites/{name}")
  public Response get(String name) {
    Intake.Share share = intake.share(SuiteReader.MAX_BYTES);
    try (share) {
      StoredSuite suite = suites.get(name);
      return json(200, suite).tag(suite.version()).build();
    }
  }

  @DELETE
  @Path("suites/{name}")
  public void delete(String name, RoutingContext route) {
    suites.delete(name, expectation(route));
  }

  @POST
  @Path("suites/{name}/runs")
  @Takes(
      value = {"drill", "now"},
      lists = "annotation")
  public Response runStored(
      String name,
      @RestQuery @DefaultValue("true") String drill,
      @RestHeader("Idempotency-Key") @Nullable String idempotencyKey,
      InputStream content,
      RoutingContext route)
      throws IOException {
    return with(
        content,
        route,
        sent -> {
          RunChoices choices =
              sent.share()
                  .parse(
                      () -> StoredSuites.choicesIn(sent.text(), sent.labels()),
                      read -> Json.write(read).length());
          return accepted(
              suites.runStored(
                  name, choices, flag("drill", drill), Caller.of(route), key(idempotencyKey)));
        });
  }

  @POST
  @Path("runs/{id}/recheck")
  @Takes(
      value = {"drill", "rows"},
      lists = {"include", "exclude"})
  public Response recheck(String id, InputStream body, RoutingContext route) throws IOException {
    boolean rows = flag("rows", route.request().getParam("rows", "false"));
    return rerun(id, rows ? Parent.Relation.RECHECK_ROWS : Parent.Relation.RECHECK, body, route);
  }

  @POST
  @Path("runs/{id}/resume")
  public Response resume(String id, InputStream body, RoutingContext route) throws IOException {
    return rerun(id, Parent.Relation.RESUME, body, route);
  }

  @POST
  @Path("runs/{id}/drill-deeper")
  @Takes(
      value = "drill",
      lists = {"include", "exclude", "add_group_column"})
  public Response drillDeeper(String id, InputStream body, RoutingContext route)
      throws IOException {
    return rerun(id, Parent.Relation.DRILL_DEEPER, body, route);
  }

  private Response rerun(
      String id, Parent.Relation relation, InputStream body, RoutingContext route)
      throws IOException {
    if (!new String(body.readNBytes(KEY_LENGTH), UTF_8).matches("\\s*(\\{\\s*}\\s*)?")) {
      throw new Refusal(400, "this route takes no body; its parameters go in the query");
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

  private Response with(
      InputStream content, RoutingContext route, Function<Suites.Sent, Response> handler)
      throws IOException {
    return intake.with(
        content,
        route,
        SuiteReader.MAX_BYTES,
        (body, share) ->
            handler.apply(
                new Suites.Sent(
                    body,
                    share,
                    Refusal.unlessValid(
                        () ->
                            RunLabels.parse(
                                route.request().getParam("now"),
                                route.queryParam("annotation"))))));
  }

  /** A proxy that compresses may mark a tag as weak. */
  private static StoredSuite.Expectation expectation(RoutingContext route) {
    List<String> versions =
        route.request().headers().getAll("If-Match").stream()
            .flatMap(header -> Stream.of(header.split(",", -1)))
            .map(tag -> tag.replaceAll("W/|[\" ]", ""))
            .toList();
    return new StoredSuite.Expectation(
        versions, "*".equals(route.request().getHeader("If-None-Match")));
  }

  static boolean flag(String name, String value) {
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

  static Response.ResponseBuilder json(int status, Object body) {
    return Response.status(status)
        .entity(Json.write(body))
        .type(MediaType.APPLICATION_JSON_TYPE.withCharset("UTF-8"))
        .header("Cache-Control", "no-store")
        .header("X-Content-Type-Options", "nosniff");
  }
}
