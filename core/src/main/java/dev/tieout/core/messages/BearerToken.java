package dev.tieout.core.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A token that a service accepts. */
public final class BearerToken {
  public static final int LEAST_LENGTH = 16;

  private static final String SCHEME = "Bearer ";

  private final byte[] secret;

  private BearerToken(byte[] secret) {
    this.secret = secret;
  }

  /** Nothing, where the text is short enough to guess. */
  public static Optional<BearerToken> of(String text) {
    byte[] secret = text.strip().getBytes(UTF_8);
    return secret.length < LEAST_LENGTH ? Optional.empty() : Optional.of(new BearerToken(secret));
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
