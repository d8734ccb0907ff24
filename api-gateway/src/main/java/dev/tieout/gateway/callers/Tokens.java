package dev.tieout.gateway.callers;

import dev.tieout.core.messages.BearerToken;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The operator's access tokens, each written as NAME:TOKEN. */
final class Tokens {
  private record Grant(BearerToken token, Caller caller) {}

  private final List<Grant> grants = new ArrayList<>();

  Tokens(List<String> submitTokens, List<String> readTokens) {
    // Read-only first: a token listed twice gets the lesser right.
    readTokens.forEach(entry -> grants.add(grant("TIEOUT_READ_TOKENS", entry, false)));
    submitTokens.forEach(entry -> grants.add(grant("TIEOUT_SUBMIT_TOKENS", entry, true)));
  }

  /** Those of a variable and of a file, which has one a line. There a bare token is named local. */
  static List<String> entries(Optional<List<String>> listed, Optional<Path> file) {
    List<String> entries = new ArrayList<>(listed.orElse(List.of()));
    if (file.isPresent()) {
      try {
        Stream.of(Files.readString(file.get()).split("[,\\r\\n\\uFEFF]", -1))
            .filter(entry -> !entry.isBlank())
            .forEach(entry -> entries.add(entry.contains(":") ? entry : "local:" + entry));
      } catch (IOException e) {
        throw new ConfigurationException("cannot read " + file.get() + " as UTF-8 text");
      }
    }
    return entries;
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
    Optional<BearerToken> token = parts.length < 2 ? Optional.empty() : BearerToken.of(parts[1]);
    if (token.isEmpty() || parts[0].isBlank()) {
      throw new ConfigurationException(
          "%s: write each entry as NAME:TOKEN, with a token of at least %s characters"
              .formatted(setting, BearerToken.LEAST_LENGTH));
    }
    return new Grant(token.get(), new Caller(parts[0].strip(), maySubmit));
  }
}
