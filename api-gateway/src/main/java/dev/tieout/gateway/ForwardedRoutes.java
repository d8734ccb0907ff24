package dev.tieout.gateway;

import dev.tieout.gateway.forwarding.AuditService;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** The routes that the audit service answers. Its other routes cannot be reached from outside. */
@Path("/api/v1")
public class ForwardedRoutes {

  @Inject AuditService audit;

  @GET
  @Path("runs")
  @Takes({"suite", "status", "cursor", "limit"})
  public Uni<Void> runs(RoutingContext route) {
    return audit.forward(route);
  }

  @GET
  @Path("suites")
  @Takes({"cursor", "limit"})
  public Uni<Void> suites(RoutingContext route) {
    return audit.forward(route);
  }

  @GET
  @Path("events")
  @Takes({"type", "suite"})
  public Uni<Void> events(RoutingContext route) {
    return audit.forward(route);
  }

  @GET
  @Path("ledger")
  @Takes({
    "run_id",
    "suite",
    "reconciliation",
    "table",
    "annotation",
    "status",
    "since",
    "until",
    "cursor",
    "limit"
  })
  public Uni<Void> search(RoutingContext route) {
    return audit.forward(route);
  }

  @GET
  @Path("runs/{id}")
  @Takes({"wait", "reports"})
  public Uni<Void> report(RoutingContext route) {
    return audit.forward(route);
  }

  @GET
  @Path("runs/{id}/rows")
  @Takes({"reconciliation", "format", "cursor", "limit"})
  public Uni<Void> rows(RoutingContext route) {
    return audit.forward(route);
  }

  @POST
  @Path("runs/{id}/cancel")
  public Uni<Void> cancel(RoutingContext route) {
    return audit.forward(route);
  }

  @GET
  @Path("ledger/entries")
  @Takes({"after", "limit"})
  public Uni<Void> entries(RoutingContext route) {
    return audit.forward(route);
  }

  @GET
  @Path("ledger/verify")
  @Takes({"head"})
  public Uni<Void> verify(RoutingContext route) {
    return audit.forward(route);
  }

  @GET
  @Path("ledger/report")
  @Takes({"suite", "table", "since", "until", "head"})
  public Uni<Void> signOff(RoutingContext route) {
    return audit.forward(route);
  }

  @GET
  @Path("ledger/entries/{sequence}/findings")
  public Uni<Void> findings(RoutingContext route) {
    return audit.forward(route);
  }
}
