package dev.tieout.gateway.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SignInTest {
  private static final String SECRET = "the installation's secret";
  private static final Instant NOW = Instant.EPOCH;

  private final String cookie = new SessionCookie(SECRET).seal("a token", NOW);

  @Test
  void anyGatewayOfTheInstallationOpensTheCookieUntilItExpires() {
    SessionCookie second = new SessionCookie(SECRET);
    assertThat(second.open(cookie, NOW.plusSeconds(60))).isEqualTo("a token");
    assertThat(second.open(cookie, NOW.plus(SessionCookie.LIFE))).isEmpty();
    assertThat(new SessionCookie("another installation's").open(cookie, NOW)).isEmpty();
  }

  @Test
  void aDamagedCookieHoldsNoToken() {
    SessionCookie cookies = new SessionCookie(SECRET);
    for (int length = 0; length < cookie.length(); length++) {
      assertThat(cookies.open(cookie.substring(0, length), NOW)).isEmpty();
    }
    assertThat(cookies.open("not base 64!", NOW)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "https://example.invalid/",
        "//example.invalid",
        "/\\example.invalid",
        "/runs\r\nSet-Cookie: a=b",
        "/api/v1/runs"
      })
  void signingInLeadsOnlyToAPage(String next) {
    assertThat(SignInPages.ownPage(next)).isEqualTo("/");
  }
}
