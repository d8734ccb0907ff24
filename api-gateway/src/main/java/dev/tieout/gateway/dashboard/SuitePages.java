package dev.tieout.gateway.dashboard;

import dev.tieout.core.messages.RunChoices;
import dev.tieout.core.messages.StoredSuite;
import dev.tieout.gateway.callers.Caller;
import dev.tieout.gateway.forwarding.Suites;
import dev.tieout.report.html.Link;
import dev.tieout.report.html.SuitesView;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;

/** The stored suites. */
@Path("/")
public class SuitePages {
  private static final int SUITES = 100;

  @Inject Suites suites;

  @GET
  @Path("suites")
  public Response list(RoutingContext route) {
    StoredSuite.Page page = suites.list(Form.inQuery(route).text("cursor"), SUITES);
    return Pages.page(new SuitesView(page), route);
  }

  @POST
  @Path("suites/{name}/run")
  public Response run(String name, InputStream body, RoutingContext route) throws IOException {
    String key = Form.read(body).idempotencyKey(route.normalizedPath());
    return Pages.redirect(
        Link.toRun(suites.runStored(name, RunChoices.NONE, true, Caller.of(route), key).runId()));
  }

  @POST
  @Path("suites/{name}/delete")
  public Response delete(String name) {
    suites.delete(name, StoredSuite.Expectation.NONE);
    return Pages.redirect(new Link("/suites"));
  }
}
