package dev.tieout.core.suite.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.tieout.core.connection.Secret;
import dev.tieout.core.json.Json;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.reading.Suites.Flags;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.Yaml;

/** One suite that uses most keys, written again by editors, by tieout and by Jackson. */
class SavedAgainTest {
  private static final String SUITE =
      """
      name: nightly
      description: |
        Café 😀, with a second
          line: {{hexagon}}
      connections:
        left: {duckdb: {database: shop.duckdb}, parallelism: 2}
        right: {duckdb: {database: ":memory:"}}
      comparison: {numeric_scale: exact, trim: false}
      setup: {right: [CREATE TABLE b (id int)]}
      x-sides: &sides
        source: {connection: left, table: a, exclude_columns: ["_*", "on"]}
        target:
          connection: right
          query: |
            SELECT * -- all
            FROM b
      reconciliations:
        rows:
          <<: *sides
          key_column: "no"
          mode: full
          column_mapping: {"1": "null"}
          comparison:
            columns:
              - column: at
                source_time_zone: Europe/Warsaw
                timestamp_precision: millisecond
                numeric_scale: 0
                tolerance: {percentage: 0.001, percentage_mode: symmetric}
          cutoff: {column: at, offset: "-90m", truncate: DAY, apply: {target: {operator: "<"}}}
          reporting: {level: detailed, consent_acknowledged: true, sample_limit: 0}
          annotations: {team: [b, a], flag: []}
        totals:
          <<: [*sides, {min_rows: 3, target: ignored}]
          mode: aggregate
          aggregate:
            measures: [{column: x, function: [sum, avg]}, {column: "*", function: COUNT}]
            group_columns: [day]
            thresholds: {absolute: 0.5, per_column: {day: {per_measure: {"SUM(x)": {}}}}}
          error_handling: {query_timeout: 90s, retry_backoff_factor: 1.5}
      """;

  @TempDir Path folder;
  private final Flags flags = new Flags();

  private Suite read(byte[] content) throws IOException {
    return SuiteReader.read(Files.write(folder.resolve("suite.yaml"), content), flags.options());
  }

  private Suite read(String text) throws IOException {
    return read(text.getBytes(StandardCharsets.UTF_8));
  }

  private String normalise(String text) {
    return SuiteReader.normalise(Suites.write(folder.resolve("suite.yaml"), text), flags.options());
  }

  static Stream<Arguments> forms() throws IOException {
    Object tree = new Yaml().load(SUITE);
    String json = Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(tree);
    return Stream.of(
        arguments("byte order mark", "\uFEFF" + SUITE, "UTF-8"),
        arguments("CRLF", SUITE.replace("\n", "\r\n"), "UTF-8"),
        arguments("CR", SUITE.replace("\n", "\r"), "UTF-8"),
        arguments("UTF-16", "\uFEFF" + SUITE, "UTF-16LE"),
        arguments("no last line break", SUITE.strip(), "UTF-8"),
        arguments("document markers", "%YAML 1.2\n---\n" + SUITE + "...\n---\n", "UTF-8"),
        arguments("indented", SUITE.indent(4), "UTF-8"),
        arguments("trailing tabs", SUITE.replace("]}\n", "]}\t\n"), "UTF-8"),
        arguments("unquoted words", SUITE.replace("\"no\"", "no").replace("\"on\"", "on"), "UTF-8"),
        arguments(
            "quoted numbers", SUITE.replaceAll(": (\\d[\\d.]*)(?=[,}\n])", ": '$1'"), "UTF-8"),
        arguments("dumped by a library", new Yaml().dump(tree), "UTF-8"),
        arguments("JSON", json, "UTF-8"),
        arguments("JSON on one line", Json.write(tree), "UTF-8"),
        arguments("JSON with tabs", json.replaceAll("(?m)^ +", "\t\t"), "UTF-8"),
        arguments(
            "JSON with escapes",
            json.replace("/", "\\/").replace("😀", "\\ud83d\\ude00"),
            "UTF-8"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("forms")
  void readsLikeTheCleanFile(String form, String text, Charset charset) throws IOException {
    assertThat(read(text.getBytes(charset))).as(form).isEqualTo(read(SUITE));
  }

  @Test
  void theNormalisedSuiteLoadsAsTheSameSuite() throws IOException {
    String normalised = normalise(SUITE);
    assertThat(normalised).contains("mode: row_checksum", "key_columns: [").doesNotContain("<<");
    assertThat(read(normalised))
        .usingRecursiveComparison()
        .ignoringFields("edition")
        .isEqualTo(read(SUITE));
    assertThat(normalise(normalised)).isEqualTo(normalised);
  }

  @Test
  void anyTextSurvivesNormalising() throws IOException {
    List<String> pieces =
        List.of(
            "$", "{", "}", "{{", "}}", "${", "a", "now", ":-", "\"{{\"", " ", "\n", "\r", "\t", "#",
            ": ", "'", "\\", "~", "1", "😀", "\u0085", "\u0001", ",", "\uFEFF", "\u00A0", "\u2028");
    Random random = new Random(20_260_305);
    String suite = Suites.with("source: {connection: left, query: '${TEXT}'}");
    for (int round = 0; round < 500; round++) {
      String text =
          random
              .ints(1 + random.nextInt(8), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      if (!text.isBlank()) {
        flags.exported("TEXT", text);
        assertThat(read(normalise(suite)).reconciliations().get(0).source().query())
            .isEqualTo(text);
      }
    }
  }

  @Test
  void normalisingMasksSecrets() {
    flags.exported("DB_PASSWORD", "hunter2");
    String normalised =
        normalise(
            """
            synq: {client_secret: hunter2}
            setup: {left: "ATTACH 'password=${DB_PASSWORD}'"}
            connections:
              left: {mysql: {host: h, username: u, password: hunter2, params: {key: hunter2}}}
              right: {jdbc: {url: "jdbc:x://u:hunter2@h"}}
            reconciliations: {orders: {%s}}
            """
                .formatted(Suites.SIDES));
    assertThat(normalised).contains("host: h", Secret.MASK).doesNotContain("hunter2");
  }

  @Test
  void aReconciliationSurvivesJson() throws IOException {
    for (Reconciliation reconciliation : read(SUITE).reconciliations()) {
      String json = Json.write(reconciliation);
      assertThat(Json.read(json, Reconciliation.class)).isEqualTo(reconciliation);
      assertThat(json).contains("\"mode\":\"" + reconciliation.mode().label() + "\"");
      assertThat(json).doesNotContain("CREATE TABLE", "duckdb");
    }
  }
}
