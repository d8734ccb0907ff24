package dev.tieout.core.suite.reading;

import static dev.tieout.core.suite.reading.Suites.refusals;
import static dev.tieout.core.suite.reading.Suites.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalTest {
  @Test
  void everyProblemIsListedWithFileLineAndField() {
    assertThat(
            refusals(
                """
                connections:
                  shop:
                    postgres: {host: h, port: 99999, database: d}
                reconciliations:
                  orders:
                    source:
                      connection: shpo
                      tabel: orders
                    mode: counts
                    mode: parity
                    bisection:
                      factor: 1
                """))
        .containsExactly(
            "suite.yaml:3: connections.shop.postgres.port: must be a whole number from 1 to 65535,"
                + " not \"99999\"",
            "suite.yaml:3: connections.shop.postgres.username: is required",
            "suite.yaml:5: reconciliations.orders.target: is required",
            "suite.yaml:7: reconciliations.orders.source.connection: unknown connection \"shpo\";"
                + " did you mean \"shop\"?",
            "suite.yaml:8: reconciliations.orders.source.tabel: unknown key; did you mean"
                + " \"table\"?",
            "suite.yaml:9: reconciliations.orders.mode: must be one of row_count, row_checksum,"
                + " aggregate, parity, structure, not \"counts\"",
            "suite.yaml:10: reconciliations.orders.mode: duplicate key; it is also on line 9",
            "suite.yaml:12: reconciliations.orders.bisection.factor: must be a whole number from 2"
                + " to 1024, not \"1\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          keyColumns: id                        | keyColumns: unknown key; did you mean "key_column
          zzzzzz: 1                             | zzzzzz: unknown key; the nearest known one is
          key_column: a, key_columns: b         | key_columns: give key_column or key_columns, not both
          key_columns: [a, a]                   | key_columns: names "a" twice
          key_columns: [a, null]                | key_columns[1]: is empty; the word null needs quotes
          key_columns: {a: b}                   | key_columns: must be a single value
          bisection: true                       | bisection: must be a mapping
          bisection: {enabled: maybe}           | bisection.enabled: must be true or false
          bisection: {threshold: 1.5}           | bisection.threshold: must be a whole number of at least 1
          bisection: {strategy: time}           | bisection.time_column: is required
          min_rows: '1,000'                     | min_rows: must be a whole number
          min_rows: 1e999999999                 | min_rows: must be a whole number
          column_mapping: {a: x, b: x}          | column_mapping: names "x" twice
          column_mapping: [{source: a}]         | column_mapping[0].target: is empty
          comparison: {numeric_scale: 19}       | comparison.numeric_scale: must be a whole number from 0 to 18, or exact
          comparison: {source_time_zone: Mars}  | comparison.source_time_zone: must be an IANA time zone
          comparison: {columns: [{trim: true}]} | comparison.columns[0].column: is required
          comparison: {columns: [{column: a}, {column: A}]} | comparison.columns: names "a" twice
          row_count: {thresholds: {absolute: -1}}           | row_count.thresholds.absolute: must be a number of at least 0
          row_count: {thresholds: {absolute: '0,1'}}        | row_count.thresholds.absolute: must be a number
          row_count: {thresholds: {absolute: .nan}}         | row_count.thresholds.absolute: must be a number
          row_count: {thresholds: {percentage: 5%}}         | row_count.thresholds.percentage: must be a fraction
          row_count: {thresholds: {per_measure: {a: }}}     | row_count.thresholds.per_measure: is not allowed here
          mode: aggregate                                   | aggregate.measures: is required in aggregate mode
          mode: aggregate, aggregate: {measures: [{column: '*', function: SUM}]} | aggregate.measures[0].function: the column "*" takes only COUNT
          mode: aggregate, aggregate: {measures: [{column: x, function: []}]}    | aggregate.measures[0].function: is required
          mode: parity, aggregate: {measures: {column: x, function: '${F:-,}'}}  | aggregate.measures.function: is required
          mode: aggregate, aggregate: {measures: [{column: x, function: MEAN}]}  | aggregate.measures[0].function: must be one of SUM
          source: {connection: left}                        | source.table: a table or a query is required
          source: {table: a}                                | source.connection: is required
          source: {connection: left, table: a, query: q}    | source.query: give table or query, not both
          source: {connection: left, query: q, where: w}    | source.where: applies only to a table
          source: {connection: left, table: a.b.c.d}        | source.table: must have one to three dotted parts
          source: {connection: left, table: a, columns: x, exclude_columns: y} | source.exclude_columns: give columns or exclude_columns
          source: {connection: left, table: {{ t }} }       | source.table: a value that starts with {{ needs quotes
          source: {connection: left, table: '{{ t }}'}      | source.table: unknown variable "t"
          source: {connection: left, table: '${T:-}'}       | source.table: a table or a query is required, but "${T:-}" is empty or not set
          source: {connection: left, table: '${T:?x}'}      | source.table: write ${NAME} or ${NAME:-fallback}
          source: {connection: left, table: !env T}         | source.table: YAML tags are not supported
          source: *nowhere                                  | source: no anchor above
          min_rows: '{{ today + 1d }}'                      | min_rows: "today + 1d" is no template
          min_rows: '{{ window_start }}'                    | min_rows: {{ window_start }} needs
          window: {column: t}                               | window.lookback: is required
          cutoff: {offset: 1h}                              | cutoff.column: is required
          cutoff: {source_column: t, combine: target}       | cutoff.combine: names a side that has no watermark
          cutoff: {source: {query: q}, apply: {source: {column: t}}} | cutoff.apply.target.column: is required
          reporting: {level: detailed}                      | reporting.consent_acknowledged: must be true
          error_handling: {query_timeout: 30}               | error_handling.query_timeout: must be a positive duration
          error_handling: {max_retries: 11}                 | error_handling.max_retries: must be a whole number from 0 to 10
          setup_file: {left: missing.sql}                   | setup_file.left: no such file
          teardown: {elsewhere: [DROP TABLE a]}             | teardown.elsewhere: unknown connection
          annotations: {a: [1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21]} | annotations.a: has more than 20
          """)
  void oneMistakeGivesOneProblem(String keys, String problem) {
    assertThat(refusals(with(keys)))
        .singleElement()
        .asString()
        .startsWith("suite.yaml:2: reconciliations.orders." + problem);
  }

  static Stream<Arguments> wholeFiles() {
    String good = with("");
    return Stream.of(
        arguments("", "suite.yaml: is empty"),
        arguments("# nothing\n", "suite.yaml: is empty"),
        arguments("- a\n", "suite.yaml:1: must be a mapping"),
        arguments("name: x\n", "suite.yaml:1: reconciliations: is required"),
        arguments("reconciliations: {}\n", "needs at least one"),
        arguments("reconciliations: [a]\n", "reconciliations: must be a mapping"),
        arguments("name: my suite\n" + good, "suite.yaml:1: name: a name starts with"),
        arguments(good.replace("orders", "'a b'"), "reconciliations.a b: a name starts with"),
        arguments(good + "---\n" + good, "suite.yaml:4: a second YAML document"),
        arguments("a:\n\tb: 1\n", "suite.yaml:2: invalid YAML: a tab"),
        arguments("name:\u00A0x\n" + good, "line 1 has a no-break space"),
        arguments(good + "\u00A0name: x\n", "<no-break space>name: unknown key"),
        arguments("a: 1\n  b: 2\n", "suite.yaml:2: invalid YAML: unexpected colon"),
        arguments("a: \"open\nb: 2\n", "from line 1"),
        arguments("a: \"C:\\data\"\n", "use single quotes"),
        arguments("a: \"\\UFFFFFFFF\"\n", "invalid YAML"),
        arguments("a: 1\nb: \0", "suite.yaml:2: invalid YAML: the character U+0000"),
        arguments("variables: {a: [1]}\n" + good, "variables.a: must be text"),
        arguments("variables: {a: '{{ a }}'}\n" + with("title: '{{ a }}'"), "defined by itself"),
        arguments("variables: {n: }\n" + with("min_rows: '{{ n }}'"), "give it one with --var"),
        arguments(
            "strict_time_references: yes\n"
                + with("source: {connection: left, table: a, where: d < current_date}"),
            "CURRENT_DATE"),
        arguments(good.replace("left: {", "left: {disabled: true, "), "\"left\" is disabled"),
        arguments(good.replace("left: {duckdb: {}}", "left: {}"), "exactly one of the blocks"),
        arguments(good.replace("left: {duckdb", "left: {jdbc"), "url: is required"),
        arguments(with("source: {connection: left, table: a, as_of: 1/8/26}"), "must be a time"),
        arguments(good.replace("left: {duckdb", "left: {postgresql"), "mean \"postgres\""),
        arguments(good + "\"\\e[2J\": 1\n", "suite.yaml:3:  [2J: unknown key"));
  }

  @ParameterizedTest
  @MethodSource("wholeFiles")
  void aBrokenFileNamesTheCause(String yaml, String problem) {
    assertThat(refusals(yaml)).singleElement().asString().contains(problem);
  }

  @Test
  void aSharedMistakeIsReportedOnceWhereItIsWritten() {
    String suite =
        Suites.CONNECTIONS
            + "defaults: {min_rows: many, "
            + Suites.SIDES
            + "}\n"
            + "x-drill: &drill {bisection: {factor: 0}}\n"
            + "reconciliations: {one: {<<: *drill}, two: {<<: *drill}}";
    assertThat(refusals(suite))
        .satisfiesExactly(
            problem -> assertThat(problem).startsWith("suite.yaml:2: defaults.min_rows:"),
            problem -> assertThat(problem).startsWith("suite.yaml:3: x-drill.bisection.factor:"));
  }

  @Test
  void aMissingOrUndecodableFileIsNamed(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("suite.yaml");
    Runnable reading =
        () -> SuiteReader.read(file, SuiteOptions.sealed(Path.of(""), Instant.now()));
    assertThat(refusals(reading)).containsExactly(file + ": no such file");
    Files.writeString(file, with("title: café"), StandardCharsets.ISO_8859_1);
    assertThat(refusals(reading)).containsExactly(file + ": is not UTF-8 text; save it as UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "*hunter2",
        "!hunter2",
        "!hunter2!x",
        "@hunter2",
        "\"hunter2",
        "\"\\xhunter2\"",
        "[hunter2]",
        "a,hunter2",
        "hunter2: x: y",
        "'hunter2'x",
        "x, port: '${SECRET}'",
        "'${hunter2'"
      })
  void noProblemRepeatsASecret(String password) {
    String suite =
        with("")
            .replace(
                "left: {duckdb: {}}",
                "left: {mysql: {host: h, username: u, password: " + password + " }}");
    assertThat(refusals(() -> new Suites.Flags().exported("SECRET", "hunter2").read(suite)))
        .isNotEmpty()
        .noneMatch(problem -> problem.contains("hunter") || problem.contains("hu "));
  }
}
