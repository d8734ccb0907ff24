package dev.tieout.core.connection;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "PGPASSWORD",
        "MYSQL_PWD",
        "db_passwd",
        "KEY_PASSPHRASE",
        "pass",
        "db-pass",
        "api-key",
        "credentials"
      })
  void aNameCanSayThatItHoldsASecret(String name) {
    assertThat(Secret.isSuggestedBy(name)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"PWD", "key", "primary_key", "bypass", "passengers", "token_table"})
  void anOrdinaryNameDoesNot(String name) {
    assertThat(Secret.isSuggestedBy(name)).isFalse();
  }
}
