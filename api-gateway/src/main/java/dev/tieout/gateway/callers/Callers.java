package dev.tieout.gateway.callers;

import dev.tieout.core.messages.Refusal;
import dev.tieout.core.reload.Watched;
import io.quarkus.logging.Log;
import io.quarkus.oidc.AccessTokenCredential;
import io.quarkus.oidc.TenantIdentityProvider;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.quarkus.security.identity.SecurityIdentity;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Finds out whose a token is, from the operator's list or the identity provider. */
@Singleton
public final class Callers {
  private static final String READ_ROLE = "tieout-read";
  private static final String SUBMIT_ROLE = "tieout-submit";

  private final Watched<Tokens> tokens;
  private final boolean usesOidc;
  private final Provider<TenantIdentityProvider> identityProvider;

  Callers(
      @ConfigProperty(name = "tieout.submit-tokens") Optional<List<String>> submitTokens,
      @ConfigProperty(name = "tieout.read-tokens") Optional<List<String>> readTokens,
      @ConfigProperty(name = "tieout.submit-tokens-file") Optional<Path> submitFile,
      @ConfigProperty(name = "tieout.read-tokens-file") Optional<Path> readFile,
      @ConfigProperty(name = "quarkus.oidc.tenant-enabled") boolean usesOidc,
      Provider<TenantIdentityProvider> identityProvider) {
    this.usesOidc = usesOidc;
    this.identityProvider = identityProvider;
    Supplier<Tokens> reader =
        () -> {
          Tokens read =
              new Tokens(
                  Tokens.entries(submitTokens, submitFile), Tokens.entries(readTokens, readFile));
          if (read.isEmpty() && !usesOidc) {
            throw new ConfigurationException(
                "set TIEOUT_SUBMIT_TOKENS, TIEOUT_READ_TOKENS or OIDC");
          }
          return read;
        };
    List<Path> files = Stream.concat(submitFile.stream(), readFile.stream()).toList();
    this.tokens =
        new Watched<>(files, reader, problem -> Log.error(problem))
            .follow(changed -> Log.info("the changed tokens are in force"));
  }

  /** Fails if the token is not valid, and with a {@link Refusal} if it is but grants nothing. */
  public Uni<Caller> identify(String presented) {
    Optional<Caller> holder = tokens.get().holderOf(presented);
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
