package dev.tieout.backend;

import dev.tieout.core.messages.BearerToken;
import dev.tieout.core.messages.Refusal;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Only health is open. The metrics token opens the metrics, and the gateway's token everything. */
@Singleton
final class RouteGuard {
  private static final int PRIORITY = 100;

  private final Optional<BearerToken> gatewayToken;
  private final Optional<BearerToken> metricsToken;

  RouteGuard(
      @ConfigProperty(name = "tieout.audit.token") Optional<String> gatewayToken,
      @ConfigProperty(name = "tieout.metrics.token") Optional<String> metricsToken) {
    this.gatewayToken = gatewayToken.map(text -> token("TIEOUT_AUDIT_TOKEN", text));
    this.metricsToken = metricsToken.map(text -> token("TIEOUT_METRICS_TOKEN", text));
  }

  void register(@Observes Filters filters) {
    filters.register(this::guard, PRIORITY);
  }

  private void guard(RoutingContext route) {
    String path = route.normalizedPath();
    String presented = BearerToken.presentedIn(route.request().getHeader("Authorization"));
    if (path.equals("/q/health")
        || path.startsWith("/q/health/")
        || accepts(gatewayToken, presented)
        || (path.equals("/q/metrics") && accepts(metricsToken, presented))) {
      route.next();
      return;
    }
    Refusal refusal = new Refusal(401, "this route needs a valid bearer token");
    route.response().headers().addAll(refusal.headers());
    route.response().setStatusCode(refusal.status()).end(refusal.body());
  }

  private static BearerToken token(String setting, String text) {
    String problem = setting + " needs at least " + BearerToken.LEAST_LENGTH + " characters";
    return BearerToken.of(text).orElseThrow(() -> new ConfigurationException(problem));
  }

  private static boolean accepts(Optional<BearerToken> token, String presented) {
    return token.isPresent() && token.get().matches(presented);
  }
}
