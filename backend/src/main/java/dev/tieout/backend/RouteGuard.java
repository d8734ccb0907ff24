package dev.tieout.backend;

import dev.tieout.core.messages.BearerToken;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.reload.Watched;
import io.quarkus.logging.Log;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Only health is open. The metrics token opens the metrics, and the gateway's token everything. */
@Singleton
final class RouteGuard {
  private static final int PRIORITY = 100;

  private final Optional<BearerToken> gatewayToken;
  private final Supplier<Optional<BearerToken>> metricsToken;

  RouteGuard(
      @ConfigProperty(name = "tieout.audit.token") Optional<String> gatewayToken,
      @ConfigProperty(name = "tieout.metrics.token") Optional<String> metricsToken,
      @ConfigProperty(name = "tieout.metrics.token-file") Optional<Path> metricsFile) {
    this.gatewayToken = gatewayToken.map(text -> token("TIEOUT_AUDIT_TOKEN", text));
    Optional<BearerToken> fixed = metricsToken.map(text -> token("TIEOUT_METRICS_TOKEN", text));
    this.metricsToken = metricsFile.map(RouteGuard::tokenIn).orElse(() -> fixed);
  }

  private static Supplier<Optional<BearerToken>> tokenIn(Path file) {
    Supplier<Optional<BearerToken>> reader =
        () ->
            Optional.of(
                token("TIEOUT_METRICS_TOKEN_FILE", Uncheck.get(() -> Files.readString(file))));
    return new Watched<>(List.of(file), reader, problem -> Log.error(problem)).follow(changed -> {})
        ::get;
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
        || (path.equals("/q/metrics") && accepts(metricsToken.get(), presented))) {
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
