package dev.tieout.gateway;

import dev.tieout.core.messages.BearerToken;
import dev.tieout.core.messages.Refusal;
import dev.tieout.gateway.callers.Caller;
import dev.tieout.gateway.callers.Callers;
import dev.tieout.gateway.dashboard.PageGuard;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;

/** Stands before every route but health, so a route that is added later is guarded too. */
@Singleton
class Guard {
  private static final int PRIORITY = 300;

  @Inject Callers callers;
  @Inject PageGuard pages;

  void register(@Observes Filters filters) {
    filters.register(this::guard, PRIORITY);
  }

  private void guard(RoutingContext route) {
    String path = route.normalizedPath();
    if (path.equals("/q/health") || path.startsWith("/q/health/")) {
      route.next();
      return;
    }
    if (PageGuard.covers(path)) {
      pages.guard(route);
      return;
    }
    callers
        .identify(BearerToken.presentedIn(route.request().getHeader("Authorization")))
        .subscribe()
        .with(
            caller -> admit(caller, route),
            failure -> ErrorAnswers.send(route, refusalOf(failure)));
  }

  private static Refusal refusalOf(Throwable failure) {
    return failure instanceof Refusal refusal
        ? refusal
        : new Refusal(401, "send a valid token as 'Authorization: Bearer TOKEN'");
  }

  private static void admit(Caller caller, RoutingContext route) {
    HttpMethod method = route.request().method();
    if (caller.maySubmit() || method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD)) {
      caller.attachTo(route);
      route.next();
    } else {
      ErrorAnswers.send(route, new Refusal(403, "this token may only read"));
    }
  }
}
