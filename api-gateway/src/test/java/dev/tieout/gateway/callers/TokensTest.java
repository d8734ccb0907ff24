package dev.tieout.gateway.callers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tieout.core.messages.BearerToken;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.util.List;
import org.junit.jupiter.api.Test;

class TokensTest {
  private static final String SUBMIT = "submit-0123456789:abc";
  private static final String READ = "read-0123456789abcdef";

  private final Tokens tokens =
      new Tokens(List.of("nightly:" + SUBMIT + "\n"), List.of(" auditor:" + READ));

  @Test
  void namesTheHolderAndTheRight() {
    assertThat(tokens.holderOf(BearerToken.presentedIn("Bearer " + SUBMIT)))
        .contains(new Caller("nightly", true));
    assertThat(tokens.holderOf(BearerToken.presentedIn("bearer " + READ)))
        .contains(new Caller("auditor", false));
  }

  @Test
  void knowsNobodyElse() {
    for (String header :
        new String[] {null, "", "Bearer ", "Basic " + READ, "Bearer " + READ + "x"}) {
      assertThat(tokens.holderOf(BearerToken.presentedIn(header))).isEmpty();
    }
  }

  @Test
  void refusesAWeakSettingWithoutRepeatingIt() {
    for (String entry : List.of("name:hunter2", "hunter2-with-no-name-at-all")) {
      assertThatExceptionOfType(ConfigurationException.class)
          .isThrownBy(() -> new Tokens(List.of(entry), List.of()))
          .withMessageContaining("TIEOUT_SUBMIT_TOKENS")
          .withMessageNotContaining("hunter2");
    }
  }
}
