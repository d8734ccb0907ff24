package dev.tieout.audit.api;

import dev.tieout.audit.store.DatabaseProbe;
import dev.tieout.backend.RunLog;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.suite.SuiteRefusedException;
import io.quarkus.logging.Log;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Answers every error with a problem document. */
@Singleton
public class ProblemDocuments {

  @Inject DatabaseProbe database;

  /** PostgreSQL's text cannot hold it. */
  @ServerRequestFilter
  public void refuseNul(RoutingContext route) {
    if (route.request().uri().contains("%00")) {
      throw new Refusal(400, "the address holds a NUL character");
    }
  }

  @ServerExceptionMapper
  public Response answer(Exception thrown) {
    Refusal refusal = refusalOf(thrown);
    Response.ResponseBuilder response = Response.status(refusal.status()).entity(refusal.body());
    refusal.headers().forEach(response::header);
    return response.build();
  }

  private Refusal refusalOf(Exception thrown) {
    if (thrown instanceof Refusal refusal) {
      return refusal;
    }
    if (thrown instanceof SuiteRefusedException refused) {
      return new Refusal(400, String.valueOf(refused.getMessage()), refused.problems());
    }
    if (thrown instanceof WebApplicationException unfit) {
      return new Refusal(unfit.getResponse().getStatus(), "no route takes this request");
    }
    Log.errorf("a request failed: %s", RunLog.withoutData(thrown));
    return database.isReachable()
        ? new Refusal(500, "the request failed; the audit service's log says where")
        : new Refusal(503, "the audit service cannot reach its database");
  }
}
