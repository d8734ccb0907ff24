package dev.tieout.gateway;

import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RerunRequest;
import dev.tieout.core.rerun.Rerun;
import dev.tieout.core.verdict.Parent;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts a run from an earlier one, whose definitions the audit service has in its ledger. */
@Path("/api/v1/runs/{id}")
public class RerunRoutes {
  private static final int LONGEST_KEY = 255;
  private static final List<String> PARAMETERS =
      List.of("include", "exclude", "drill", "add_group_column");

  private final AuditService audit;

  RerunRoutes(AuditService audit) {
    this.audit = audit;
  }

  @POST
  @Path("recheck")
  public Uni<Void> recheck(String id, @Nullable String body, RoutingContext route) {
    if (!route.queryParam("add_group_column").isEmpty()) {
      throw new Refusal(400, "add_group_column belongs to drill-deeper");
    }
    return start(id, Parent.Relation.RECHECK, body, route);
  }

  @POST
  @Path("drill-deeper")
  public Uni<Void> drillDeeper(String id, @Nullable String body, RoutingContext route) {
    return start(id, Parent.Relation.DRILL_DEEPER, body, route);
  }

  private Uni<Void> start(
      String id, Parent.Relation relation, @Nullable String body, RoutingContext route) {
    boolean hasBody = body != null && !body.matches("\\s*(\\{\\s*}\\s*)?");
    if (hasBody || !PARAMETERS.containsAll(route.queryParams().names())) {
      throw new Refusal(
          400, "this route takes no body, and in its query " + String.join(", ", PARAMETERS));
    }
    String drill = route.request().getParam("drill", "true");
    if (!drill.equals("true") && !drill.equals("false")) {
      throw new Refusal(400, "drill must be true or false, not '" + drill + "'");
    }
    String key = route.request().getHeader("Idempotency-Key");
    if (key != null && key.length() > LONGEST_KEY) {
      throw new Refusal(400, "an Idempotency-Key has at most " + LONGEST_KEY + " characters");
    }
    Rerun rerun =
        new Rerun(
            relation,
            route.queryParam("include"),
            route.queryParam("exclude"),
            route.queryParam("add_group_column"));
    return audit.rerun(
        new RerunRequest(
            id,
            rerun,
            Boolean.parseBoolean(drill),
            Caller.of(route).name(),
            key == null || key.isBlank() ? null : key),
        route);
  }
}
