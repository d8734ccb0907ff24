package dev.tieout.core.suite.reading;

import static dev.tieout.core.suite.reading.Suites.refusals;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.reading.Suites.Flags;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubmittedSuiteTest {
  private static final Map<String, ConnectionPolicy> OPERATOR =
      Map.of(
          "left", new ConnectionPolicy(8, false, true, true, false, false),
          "right", new ConnectionPolicy(8, false, false, false, false, false),
          "memory", new ConnectionPolicy(8, false, true, true, true, false));

  @TempDir Path folder;

  private static Suite submit(String body) {
    return SuiteReader.readSubmitted(
        body.getBytes(StandardCharsets.UTF_8), OPERATOR, Suites.NOW, RunLabels.NONE);
  }

  private static String with(String keys) {
    return Suites.with(keys).replace(Suites.CONNECTIONS, "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          connections: {a: {duckdb: }}         |                                 | operator's connections
          setup: {left: [SELECT 1]}            |                                 | no setup or teardown
          setup_file: {left: pom.xml}          |                                 | no setup or teardown
          defaults: {teardown: {left: x}}      |                                 | no setup or teardown
                                               | teardown_file: {left: none.sql} | no setup or teardown
                                               | title: '${HOME}'                | may not read the environment
          variables: {unused: '${HOME:-x}'}    |                                 | may not read the environment
          x-note: '${HOME}'                    |                                 | may not read the environment
          defaults: {target: {where: a}}       |                                 | allow_sql: true on the operator's connection "right"
                                               | source: {connection: right, query: q}   | allow_sql
                                               | cutoff: {column: t, target: {query: q}} | allow_sql
                                               | reporting: {level: detailed, consent_acknowledged: true} | allow_values
                                               | source: {connection: memory, table: a}  | :memory:
                                               | source: {connection: unheard, table: a} | the operator has not defined it
          """)
  void theApiRefuses(String top, String keys, String reason) {
    String body = Objects.toString(top, "") + "\n" + with(Objects.toString(keys, ""));
    assertThat(refusals(() -> submit(body))).singleElement().asString().contains(reason);
  }

  @Test
  void aConnectionThatAllowsSqlTakesIt() {
    Suite suite = submit(with("source: {connection: left, query: 'SELECT {{ today }}'}"));
    assertThat(suite.name()).isEqualTo("suite");
    assertThat(suite.reconciliations().get(0).source().query()).isEqualTo("SELECT 2026-03-05");
  }

  @Test
  void whatIsSentReadsAsTheSameReconciliations() {
    Path file =
        Suites.write(
            folder.resolve("nightly.yaml"),
            """
            connections:
              left: {postgres: {host: h, database: d, username: u, password: hunter2}}
              right: {duckdb: }
            defaults: {target: {connection: right, table: "${TABLE}"}, window: {lookback: 1d}}
            reconciliations:
              orders:
                source: {connection: left, query: "{{ window_start }} {{ v }} ${ODD}", as_of: 2026-01-08}
              other: {source: {connection: left, table: a}}
            """);
    Flags flags =
        new Flags().variable("v", "1").exported("TABLE", "t").exported("ODD", "${A}{{b}}");
    flags.include = List.of("orders");
    Submission sent = SuiteReader.forServer(file, flags.options());
    assertThat(sent.yaml()).doesNotContain("hunter2", "other:");
    assertThat(sent.warnings()).singleElement().asString().contains("connections: are not sent");
    Suite received = submit(sent.yaml());
    assertThat(received.name()).isEqualTo("nightly");
    assertThat(received.edition().names()).containsExactly("orders", "other");
    assertThat(received.reconciliations())
        .isEqualTo(SuiteReader.read(file, flags.options()).reconciliations());
  }

  @Test
  void theSenderNeedsNoConnectionsButRefusesSetup() {
    Path file = Suites.write(folder.resolve("s.yaml"), with(""));
    assertThat(SuiteReader.forServer(file, new Flags().options()).warnings()).isEmpty();
    Suites.write(file, with("setup: {left: x}"));
    assertThat(refusals(() -> SuiteReader.forServer(file, new Flags().options())))
        .singleElement()
        .asString()
        .contains("no setup or teardown");
  }
}
