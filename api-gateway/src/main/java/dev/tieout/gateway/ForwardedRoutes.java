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
  @Path("{list: runs|suites|events|ledger}")
  public Uni<Void> list(RoutingContext route) {
    return audit.forward(route);
  }

  @GET
  @Path("runs/{id}")
  public Uni<Void> report(RoutingContext route) {
    return audit.forward(route);
  }

  @GET
  @Path("runs/{id}/rows")
  public Uni<Void> rows(RoutingContext route) {
    return audit.forward(route);
  }

  @POST
  @Path("runs/{id}/cancel")
  public Uni<Void> cancel(RoutingContext route) {
    return audit.forward(route);
  }

  @GET
  @Path("ledger/{part: entries|verify|report}")
  public Uni<Void> ledger(RoutingContext route) {
    return audit.forward(route);
  }

  @GET
  @Path("ledger/entries/{sequence}/findings")
  public Uni<Void> findings(RoutingContext route) {
    return audit.forward(route);
  }
}
