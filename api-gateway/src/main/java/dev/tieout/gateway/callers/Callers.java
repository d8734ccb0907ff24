package dev.tieout.gateway.callers;

import dev.tieout.core.messages.Refusal;
import io.quarkus.oidc.AccessTokenCredential;
import io.quarkus.oidc.TenantIdentityProvider;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.quarkus.security.identity.SecurityIdentity;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Finds out whose a token is, from the operator's list or the identity provider. */
@Singleton
public final class Callers {
  private static final String READ_ROLE = "tieout-read";
  private static final String SUBMIT_ROLE = "tieout-submit";

  private final Tokens tokens;
  private final boolean usesOidc;
  private final Provider<TenantIdentityProvider> identityProvider;

  Callers(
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

  /** Fails if the token is not valid, and with a {@link Refusal} if it is but grants nothing. */
  public Uni<Caller> identify(String presented) {
    Optional<Caller> holder = tokens.holderOf(presented);
    if (holder.isEmpty() && usesOidc && !presented.isEmpty()) {
      return Uni.createFrom()
          .deferred(() -> identityProvider.get().authenticate(new AccessTokenCredential(presented)))
          .map(Callers::callerOf);
    }
    return Uni.createFrom().item(holder::orElseThrow);
  }

  private static Caller callerOf(SecurityIdentity identity) {
    if (!identity.hasRole(SUBMIT_ROLE) && !identity.hasRole(READ_ROLE)) {
      throw new Refusal(403, "the token has neither role " + READ_ROLE + " nor " + SUBMIT_ROLE);
    }
    return new Caller(identity.getPrincipal().getName(), identity.hasRole(SUBMIT_ROLE));
  }
}
