package dev.tieout.core.suite.reading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.messages.RunChoices;
import dev.tieout.core.suite.Schedule;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.SuiteRefusedException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredSuitesTest {
  private static final String SUITE =
      """
      variables: {table: orders}
      defaults: {source: {connection: shop}, target: {connection: shop, table: copy}}
      reconciliations:
        first: {source: {table: "{{ table }}"}}
        second: {source: {table: items}}
      """;

  @Test
  void aScheduleIsInUtcUnlessItNamesAZone() {
    assertThat(expand("schedule: {cron: 0 2 * * *}", "").schedule())
        .isEqualTo(new Schedule("0 2 * * *", ZoneId.of("UTC")));
    assertThat(expand("schedule: {cron: 0 2 * * *, time_zone: asia/tokyo}", "").schedule())
        .isEqualTo(new Schedule("0 2 * * *", ZoneId.of("Asia/Tokyo")));
  }

  @Test
  void aRequestSetsVariablesAndChoosesReconciliations() {
    Suite suite = expand("", "{\"vars\": {\"table\": 2027}, \"include\": \"f*\"}");

    assertThat(suite.name()).isEqualTo("nightly");
    assertThat(suite.reconciliations())
        .extracting(each -> each.source().table())
        .containsExactly("2027");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          schedule: {cron: 0 25 * * *}                       | '' | suite:6: schedule.cron: is not a cron line
          schedule: {cron: 0 2 * * *, time_zone: Mars/Base}  | '' | schedule.time_zone: must be an IANA
          schedule: {time_zone: UTC}                         | '' | schedule.cron: is required
          schedule: {cron: */5 * * * *}                      | '' | quotes
          notify: [{url: "http://example.com"}]              | '' | operator's connections file
          '' | {"includes": ["first"]}        | did you mean "include"
          '' | {"include": ["third"]}         | include: third: matches no reconciliation
          '' | {"vars": {"table": "${HOME}"}} | may not read the environment
          """)
  void refuses(String more, String request, String problem) {
    assertThatThrownBy(() -> expand(more, request))
        .isInstanceOf(SuiteRefusedException.class)
        .hasMessageContaining(problem)
        .hasMessageNotContaining("--include");
  }

  private static Suite expand(String more, String request) {
    RunChoices choices = StoredSuites.choicesIn(request.getBytes(UTF_8));
    ConnectionPolicy policy = new ConnectionPolicy(1, false, false, false, false, false);
    return StoredSuites.expand(
        "nightly", SUITE + more, choices, Map.of("shop", policy), Instant.EPOCH);
  }
}
