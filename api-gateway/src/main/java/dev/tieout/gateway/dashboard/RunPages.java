package dev.tieout.gateway.dashboard;

import dev.tieout.core.messages.RerunRequest;
import dev.tieout.core.messages.RunSheet;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.RunState.RunPage;
import dev.tieout.core.rerun.Rerun;
import dev.tieout.core.verdict.Parent;
import dev.tieout.gateway.callers.Caller;
import dev.tieout.gateway.forwarding.AuditService;
import dev.tieout.report.html.Link;
import dev.tieout.report.html.RunView;
import dev.tieout.report.html.RunsView;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Runs, one run, and what can be done with it. */
@Path("/runs")
public class RunPages {
  private static final int RUNS = 50;

  @Inject AuditService audit;

  @GET
  public Response list(RoutingContext route) {
    Form form = Form.inQuery(route);
    Link query =
        new Link("/api/v1/runs")
            .with("suite", form.text("suite"))
            .with("status", form.text("status"))
            .with("cursor", form.text("cursor"))
            .with("limit", RUNS);
    RunPage runs = audit.get(query.href(), RunPage.class);
    return Pages.page(new RunsView(runs, form.text("suite"), form.text("status")), route);
  }

  @GET
  @Path("{id}")
  public Response run(String id, RoutingContext route) {
    Form form = Form.inQuery(route);
    Link query =
        new Link("/internal/overview/run")
            .with("id", id)
            .with("reconciliation", form.text("reconciliation"));
    RunSheet sheet = audit.get(query.href(), RunSheet.class);
    return Pages.page(new RunView(sheet, form.text("all").equals("true")), route);
  }

  @GET
  @Path("{id}/rows.csv")
  public Uni<Void> rows(String id, RoutingContext route) {
    String reconciliation = Form.inQuery(route).text("reconciliation");
    Link rows =
        new Link(api(id) + "/rows").with("format", "csv").with("reconciliation", reconciliation);
    return download(
        rows,
        Pages.attachment(
            reconciliation.isEmpty() ? id : StringUtils.left(reconciliation, 80) + "-" + id, "csv"),
        route);
  }

  @GET
  @Path("{id}/report.html")
  public Uni<Void> report(String id, RoutingContext route) {
    Link document = new Link("/internal/overview/run-document").with("id", id);
    return download(document, Pages.attachment(id, "html"), route);
  }

  @POST
  @Path("{id}/cancel")
  public Response cancel(String id) {
    audit.post(api(id) + "/cancel", null, RunState.class);
    return Pages.redirect(Link.toRun(id));
  }

  @POST
  @Path("{id}/recheck")
  public Response recheck(String id, InputStream body, RoutingContext route) throws IOException {
    return rerun(
        id,
        new Rerun(Parent.Relation.RECHECK, List.of(), List.of(), List.of()),
        Form.read(body),
        route);
  }

  @POST
  @Path("{id}/resume")
  public Response resume(String id, InputStream body, RoutingContext route) throws IOException {
    return rerun(id, Rerun.RESUME, Form.read(body), route);
  }

  @POST
  @Path("{id}/drill-deeper")
  public Response drillDeeper(String id, InputStream body, RoutingContext route)
      throws IOException {
    Form form = Form.read(body);
    List<String> only = List.of(form.text("reconciliation"));
    List<String> columns = List.of(form.text("column").strip());
    return rerun(
        id, new Rerun(Parent.Relation.DRILL_DEEPER, only, List.of(), columns), form, route);
  }

  /** Passes it on as it comes, since it may not fit in memory. */
  private Uni<Void> download(Link file, String disposition, RoutingContext route) {
    route.addHeadersEndHandler(
        sent -> {
          if (route.response().getStatusCode() == 200) {
            route.response().putHeader("Content-Disposition", disposition);
          }
        });
    return audit.forward(file.href(), route);
  }

  private Response rerun(String id, Rerun rerun, Form form, RoutingContext route) {
    RerunRequest request =
        new RerunRequest(
            id, rerun, true, Caller.of(route).name(), form.idempotencyKey(route.normalizedPath()));
    RunState started = audit.rerun(request);
    return Pages.redirect(
        Link.toRun(started.runId()).with("reconciliation", form.text("reconciliation")));
  }

  private static String api(String id) {
    return "/api/v1" + Link.toRun(id);
  }
}
