package dev.tieout.gateway;

import dev.tieout.core.messages.BearerToken;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The operator's access tokens, each written as NAME:TOKEN. */
final class Tokens {
  private record Grant(BearerToken token, Caller caller) {}

  private final List<Grant> grants = new ArrayList<>();

  Tokens(List<String> submitTokens, List<String> readTokens) {
    // Read-only first: a token listed twice gets the lesser right.
    readTokens.forEach(entry -> grants.add(grant("TIEOUT_READ_TOKENS", entry, false)));
    submitTokens.forEach(entry -> grants.add(grant("TIEOUT_SUBMIT_TOKENS", entry, true)));
  }

  boolean isEmpty() {
    return grants.isEmpty();
  }

  Optional<Caller> holderOf(String presented) {
    return grants.stream()
        .filter(grant -> grant.token().matches(presented))
        .map(Grant::caller)
        .findFirst();
  }

  private static Grant grant(String setting, String entry, boolean maySubmit) {
    String[] parts = entry.split(":", 2);
    if (parts.length < 2 || parts[0].isBlank()) {
      throw new IllegalArgumentException(setting + ": write each entry as NAME:TOKEN");
    }
    return new Grant(new BearerToken(setting, parts[1]), new Caller(parts[0].strip(), maySubmit));
  }
}
