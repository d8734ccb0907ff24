package dev.tieout.gateway;

import dev.tieout.core.messages.BearerToken;
import dev.tieout.core.messages.Refusal;
import io.quarkus.oidc.AccessTokenCredential;
import io.quarkus.oidc.TenantIdentityProvider;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Stands before every route but health, so a route that is added later is guarded too. */
@Singleton
final class Guard {
  private static final int PRIORITY = 300;
  private static final String READ_ROLE = "tieout-read";
  private static final String SUBMIT_ROLE = "tieout-submit";

  private final Tokens tokens;
  private final boolean usesOidc;
  private final Provider<TenantIdentityProvider> identityProvider;

  Guard(
      @ConfigProperty(name = "tieout.submit-tokens") Optional<List<String>> submitTokens,
      @ConfigProperty(name = "tieout.read-tokens") Optional<List<String>> readTokens,
      @ConfigProperty(name = "quarkus.oidc.tenant-enabled") boolean usesOidc,
      Provider<TenantIdentityProvider> identityProvider) {
    this.tokens = new Tokens(submitTokens.orElse(List.of()), readTokens.orElse(List.of()));
    this.usesOidc = usesOidc;
    this.identityProvider = identityProvider;
    if (tokens.isEmpty() && !usesOidc) {
      throw new ConfigurationException("set TIEOUT_SUBMIT_TOKENS, TIEOUT_READ_TOKENS or OIDC");
    }
  }

  void register(@Observes Filters filters) {
    filters.register(this::guard, PRIORITY);
  }

  private void guard(RoutingContext route) {
    String path = route.normalizedPath();
    if (path.equals("/q/health") || path.startsWith("/q/health/")) {
      route.next();
      return;
    }
    identify(BearerToken.presentedIn(route.request().getHeader("Authorization")))
        .subscribe()
        .with(caller -> admit(caller, route), failure -> Problems.send(route, refusalOf(failure)));
  }

  private Uni<Caller> identify(String presented) {
    Optional<Caller> holder = tokens.holderOf(presented);
    if (holder.isEmpty() && usesOidc && !presented.isEmpty()) {
      return Uni.createFrom()
          .deferred(() -> identityProvider.get().authenticate(new AccessTokenCredential(presented)))
          .map(Guard::callerOf);
    }
    return Uni.createFrom().item(holder::orElseThrow);
  }

  private static Caller callerOf(SecurityIdentity identity) {
    if (!identity.hasRole(SUBMIT_ROLE) && !identity.hasRole(READ_ROLE)) {
      throw new Refusal(403, "the token has neither role " + READ_ROLE + " nor " + SUBMIT_ROLE);
    }
    return new Caller(identity.getPrincipal().getName(), identity.hasRole(SUBMIT_ROLE));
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
      Problems.send(route, new Refusal(403, "this token may only read"));
    }
  }
}
