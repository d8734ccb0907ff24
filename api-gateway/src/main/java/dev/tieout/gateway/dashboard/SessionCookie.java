package dev.tieout.gateway.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import dev.tieout.core.messages.Refusal;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.digest.DigestUtils;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Keeps a user's token in their browser, encrypted, since every port of a host gets its cookies.
 * Key and name come from the internal token: the gateways of one installation share them, and two
 * installations on one host do not.
 */
@Singleton
final class SessionCookie {
  static final Duration LIFE = Duration.ofDays(7);

  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;
  private static final int LONGEST_VALUE = 4000;

  private final SecureRandom random = new SecureRandom();
  private final SecretKeySpec key;
  private final String name;

  SessionCookie(@ConfigProperty(name = "tieout.audit.token") String secret) {
    key = new SecretKeySpec(DigestUtils.sha256("key " + secret.strip()), "AES");
    name = "tieout-" + sha256Hex("name " + secret.strip()).substring(0, 6);
  }

  /** Empty where there is no valid cookie. */
  String tokenIn(RoutingContext route) {
    Cookie cookie = route.request().getCookie(name);
    return cookie == null ? "" : open(cookie.getValue(), Instant.now());
  }

  void set(String token, RoutingContext route) {
    String value = seal(token, Instant.now());
    if (value.length() > LONGEST_VALUE) {
      throw new Refusal(400, "this token is too long for a browser to keep");
    }
    add(value, LIFE, route);
  }

  void clear(RoutingContext route) {
    add("", Duration.ZERO, route);
  }

  String seal(String token, Instant now) {
    byte[] nonce = new byte[NONCE_BYTES];
    random.nextBytes(nonce);
    try {
      byte[] sealed =
          cipher(Cipher.ENCRYPT_MODE, nonce)
              .doFinal((now.plus(LIFE) + " " + token).getBytes(UTF_8));
      ByteBuffer both = ByteBuffer.allocate(nonce.length + sealed.length).put(nonce).put(sealed);
      return Base64.getUrlEncoder().withoutPadding().encodeToString(both.array());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime has AES-GCM", e);
    }
  }

  String open(String value, Instant now) {
    try {
      byte[] both = Base64.getUrlDecoder().decode(value);
      if (both.length < NONCE_BYTES + TAG_BITS / Byte.SIZE) {
        return "";
      }
      byte[] plain =
          cipher(Cipher.DECRYPT_MODE, both).doFinal(both, NONCE_BYTES, both.length - NONCE_BYTES);
      String[] expiryAndToken = new String(plain, UTF_8).split(" ", 2);
      return now.isBefore(Instant.parse(expiryAndToken[0])) ? expiryAndToken[1] : "";
    } catch (GeneralSecurityException | IllegalArgumentException notOurs) {
      return "";
    }
  }

  private Cipher cipher(int mode, byte[] startsWithNonce) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, startsWithNonce, 0, NONCE_BYTES));
    return cipher;
  }

  // Lax, so that a link in an alert opens signed in. TLS ends before the gateway, so only the
  // form's origin tells whether the browser uses it.
  private void add(String value, Duration life, RoutingContext route) {
    route
        .response()
        .addCookie(
            Cookie.cookie(name, value)
                .setPath("/")
                .setMaxAge(life.toSeconds())
                .setHttpOnly(true)
                .setSameSite(CookieSameSite.LAX)
                .setSecure(("" + route.request().getHeader("Origin")).startsWith("https:")));
  }
}
