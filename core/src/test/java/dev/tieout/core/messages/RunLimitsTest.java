package dev.tieout.core.messages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.suite.reading.RunLabels;
import dev.tieout.core.suite.reading.SuiteReader;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RunLimitsTest {
  @Test
  void letsAnOrdinarySuiteThrough() {
    assertThatNoException().isThrownBy(() -> check("table: a", 20_000));
  }

  @Test
  void namesTheFieldThatIsTooLarge() {
    assertThat(refusal("table: a", 20_001)).hasMessageContaining("pair.reporting.sample_limit");
    assertThat(refusal("table: " + "a".repeat(501), 1)).hasMessageContaining("pair.source.table");
    assertThat(refusal("query: SELECT " + "1 + ".repeat(300_000) + "1", 1).status()).isEqualTo(413);
  }

  private static Refusal refusal(String dataset, int sampleLimit) {
    return catchThrowableOfType(Refusal.class, () -> check(dataset, sampleLimit));
  }

  private static void check(String dataset, int sampleLimit) {
    String suite =
        """
        name: limits
        reconciliations:
          pair:
            source: {connection: shop, %s}
            target: {connection: shop, table: b}
            key_columns: [id]
            reporting: {sample_limit: %s}
        """
            .formatted(dataset, sampleLimit);
    Map<String, ConnectionPolicy> connections =
        Map.of("shop", new ConnectionPolicy(8, false, true, false, false, false));
    RunLimits.check(
        SuiteReader.readSubmitted(
            suite.getBytes(UTF_8), connections, Instant.EPOCH, RunLabels.NONE));
  }
}
