package dev.tieout.core.suite.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.core.json.Json;
import dev.tieout.core.suite.Receiver;
import dev.tieout.core.suite.Receiver.Occasion;
import dev.tieout.core.suite.SuiteRefusedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReceiversTest {
  @TempDir Path folder;

  @Test
  void onlyWhoeverSendsAlertsNeedsTheirUrls() throws IOException {
    Path file =
        write(
            """
            - {url: "${HOOK}", format: Slack, statuses: [mismatched, recovered]}
            - url: http://127.0.0.1/hush
            """);

    List<Receiver> receivers = Receivers.read(file, Map.of("HOOK", "https://example.com/hush"));

    assertThat(receivers.get(0).url().reveal()).isEqualTo("https://example.com/hush");
    assertThat(receivers.get(0).subscription().statuses())
        .containsExactly(Occasion.MISMATCHED, Occasion.RECOVERED);
    assertThat(receivers.get(1).format()).isEqualTo(Receiver.Format.JSON);
    assertThat(receivers.get(1).subscription().statuses()).containsExactly(Occasion.values());
    assertThat(receivers + Json.write(receivers.get(0).subscription())).doesNotContain("hush");
    assertThat(ConnectionsFile.read(file, Map.of()).connections()).containsOnlyKeys("shop");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          - {url: "example.com/hush"}                          | notify[0].url: must be an http
          - {url: "file:///hush"}                              | notify[0].url: must be an http
          - {url: "https://me:hush@example.com"}               | no user name
          - {url: "${UNSET}"}                                  | is empty or not set
          - {url:https://example.com/hush}                     | in quotes
          - https://example.com/hush                           | must be a mapping
          - {url: "https://example.com/hush", format: teams}   | one of slack, json
          - {url: "https://example.com/hush", statuses: [bad]} | one of mismatched, failed
          [{url: "http://a/hush"}, {url: "http://a/hush"}]     | repeats a URL
          """)
  void aProblemNeverQuotesTheUrl(String list, String problem) throws IOException {
    Path file = write(list);

    assertThatThrownBy(() -> Receivers.read(file, Map.of()))
        .isInstanceOf(SuiteRefusedException.class)
        .hasMessageContaining(problem)
        .hasMessageNotContaining("hush");
  }

  private Path write(String list) throws IOException {
    return Files.writeString(
        folder.resolve("operator.yaml"),
        "connections: {shop: {duckdb: {database: a.duckdb}}}\nnotify:\n" + list.indent(2));
  }
}
