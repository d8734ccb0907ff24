package dev.tieout.gateway;

import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RerunRequest;
import dev.tieout.core.rerun.Rerun;
import dev.tieout.core.verdict.Parent;
import dev.tieout.gateway.callers.Caller;
import dev.tieout.gateway.forwarding.AuditService;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts a run from an earlier one, whose definitions the audit service has in its ledger. */
// A longer path here would hide the routes that other classes have under it.
@Path("/api/v1")
public class RerunRoutes {
  private static final List<String> PARAMETERS =
      List.of("include", "exclude", "drill", "add_group_column");

  @Inject AuditService audit;

  @POST
  @Path("runs/{id}/recheck")
  public Response recheck(String id, @Nullable String body, RoutingContext route) {
    if (!route.queryParam("add_group_column").isEmpty()) {
      throw new Refusal(400, "add_group_column belongs to drill-deeper");
    }
    return start(id, Parent.Relation.RECHECK, body, route);
  }

  @POST
  @Path("runs/{id}/drill-deeper")
  public Response drillDeeper(String id, @Nullable String body, RoutingContext route) {
    return start(id, Parent.Relation.DRILL_DEEPER, body, route);
  }

  private Response start(
      String id, Parent.Relation relation, @Nullable String body, RoutingContext route) {
    boolean hasBody = body != null && !body.matches("\\s*(\\{\\s*}\\s*)?");
    if (hasBody || !PARAMETERS.containsAll(route.queryParams().names())) {
      throw new Refusal(
          400, "this route takes no body, and in its query " + String.join(", ", PARAMETERS));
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
            SuiteRoutes.flag("drill", route.request().getParam("drill", "true")),
            Caller.of(route).name(),
            SuiteRoutes.key(route.request().getHeader("Idempotency-Key")));
    return SuiteRoutes.accepted(audit.rerun(request));
  }
}
