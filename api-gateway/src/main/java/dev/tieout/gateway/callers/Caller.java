package dev.tieout.gateway.callers;

import io.vertx.ext.web.RoutingContext;

/** Who sent a request. The name goes into the ledger. */
public record Caller(String name, boolean maySubmit) {
  public static Caller of(RoutingContext route) {
    return route.get(Caller.class.getName());
  }

  public void attachTo(RoutingContext route) {
    route.put(Caller.class.getName(), this);
  }
}
