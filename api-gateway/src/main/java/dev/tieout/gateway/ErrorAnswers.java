package dev.tieout.gateway;

import dev.tieout.core.messages.Refusal;
import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.gateway.dashboard.PageGuard;
import dev.tieout.gateway.dashboard.Pages;
import io.quarkus.logging.Log;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Answers every error with a problem document, or with a page where a page was asked for. */
public class ErrorAnswers {

  static void send(RoutingContext route, Refusal refusal) {
    route.response().headers().addAll(refusal.headers());
    route.response().setStatusCode(refusal.status()).end(refusal.body());
    // Discards an unread body, so that a client that is still sending gets to read the answer.
    route.request().handler(ignored -> {}).resume();
  }

  @ServerExceptionMapper
  public Response answer(Exception thrown, RoutingContext route) {
    Refusal refusal = refusalOf(thrown);
    if (PageGuard.covers(route.normalizedPath())) {
      return Pages.error(refusal, route);
    }
    Response.ResponseBuilder response = Response.status(refusal.status()).entity(refusal.body());
    refusal.headers().forEach(response::header);
    return response.build();
  }

  private static Refusal refusalOf(Exception thrown) {
    if (thrown instanceof Refusal refusal) {
      return refusal;
    }
    if (thrown instanceof SuiteRefusedException refused) {
      return new Refusal(400, String.valueOf(refused.getMessage()), refused.problems());
    }
    if (thrown instanceof WebApplicationException unfit) {
      int status = unfit.getResponse().getStatus();
      return new Refusal(status, "no route takes this request; /q/openapi lists them");
    }
    Log.error("a request failed", thrown);
    return new Refusal(500, "the request failed; the gateway's log says why");
  }
}
