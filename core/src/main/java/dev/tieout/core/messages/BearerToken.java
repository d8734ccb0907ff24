package dev.tieout.core.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** A token that a service accepts. */
public final class BearerToken {
  private static final String SCHEME = "Bearer ";
  private static final int LEAST_LENGTH = 16;

  private final byte[] secret;

  /** The setting's name is for the message that refuses a guessable token. */
  public BearerToken(String setting, String secret) {
    this.secret = secret.strip().getBytes(UTF_8);
    if (this.secret.length < LEAST_LENGTH) {
      throw new IllegalArgumentException(
          setting + ": a token needs at least " + LEAST_LENGTH + " characters");
    }
  }

  /** The token in an Authorization header; empty where there is none. */
  public static String presentedIn(@Nullable String header) {
    return header != null && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
        ? header.substring(SCHEME.length()).strip()
        : "";
  }

  /** Takes the same time however much of a wrong token is right. */
  public boolean matches(String presented) {
    return MessageDigest.isEqual(presented.getBytes(UTF_8), secret);
  }
}
