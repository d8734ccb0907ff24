package dev.tieout.core.suite.reading;

import static dev.tieout.core.suite.reading.Suites.first;
import static dev.tieout.core.suite.reading.Suites.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.suite.Aggregate;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.reading.Suites.Flags;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplatesTest {
  private static String querying(String text) {
    return "source: {connection: left, query: '" + text.replace("'", "''") + "'}";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {{today}} {{ yesterday }}              | 2026-03-05 2026-03-04
          {{ now }}                              | 2026-03-05T14:07:09Z
          {{ today - 7d }} {{ yesterday-1w }}    | 2026-02-26 2026-02-25
          {{ now - 90m }}                        | 2026-03-05T12:37:09Z
          {{ today - 2h }}                       | 2026-03-04T22:00:00Z
          {{ now(2006-01-02 15:04) }}            | 2026-03-05 14:07
          {{ now("20060102") - 1d }}             | 20260304
          {{ now(Mon Jan _2 3:4:5PM MST 06) }}   | Thu Mar  5 2:7:9PM UTC 26
          {{ now(05.000 05.999999Z07:00 -0700) }} | 09.120 09.12Z +0000
          {{ since }}                            | '2026-03-04'
          ${SET} ${SET:-x} ${EMPTY:-x} ${NO:-}.  | $1\\ $1\\ x .
          ${NO:-{{ today }}}                     | 2026-03-05
          ${TRICKY}                              | {{ today }} ${SET}: [#
          $${SET} {{ "{{" }}a}}                  | ${SET} {{a}}
          '{{1,2},{3,4}}' $${"a":{"b":1}}$$      | '{{1,2},{3,4}}' $${"a":{"b":1}}$$
          """)
  void placeholdersAreFilledIn(String written, String expected) {
    Reconciliation read =
        new Flags()
            .exported("SET", "$1\\")
            .exported("EMPTY", "")
            .exported("TRICKY", "{{ today }} ${SET}: [#")
            .first("variables: {since: \"'{{ today - 1d }}'\"}\n" + with(querying(written)));
    assertThat(read.source().query()).isEqualTo(expected);
    assertThat(read.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "2h,sliding,2026-03-05T12:07:09Z", "2h,fixed,2026-03-05T12:00:00Z",
    "30m,fixed,2026-03-05T13:37:00Z", "14d,fixed,2026-02-19T00:00:00Z",
    "2w,FIXED,2026-02-16T00:00:00Z"
  })
  void aWindowSetsItsVariable(String lookback, String strategy, String start) {
    Reconciliation read =
        first(
            "variables: {from: '{{ window_start }}'}\n"
                + ("defaults: {window: {strategy: " + strategy + "}}\n")
                + with(querying("{{ from }}") + ", window: {lookback: " + lookback + "}"));
    assertThat(read.source().query()).isEqualTo(start);
    assertThat(read.warnings()).isEmpty();
  }

  @Test
  void oneParitySuiteServesAnyTablePair() {
    String suite =
        Suites.CONNECTIONS
            + """
            variables: {tolerance: 0, partition: "", filter: ""}
            reconciliations:
              "{{ table }}":
                mode: parity
                source: {connection: left, table: "legacy.{{ table }}", where: "{{ filter }}"}
                target: {connection: right, table: "silver.{{ table }}"}
                key_columns: "{{ key }}"
                partition_columns: ["{{ partition }}"]
                aggregate:
                  measures: [{column: "{{ measure }}", function: SUM}]
                  thresholds: {per_measure: {"SUM({{ measure }})": {absolute: "{{ tolerance }}"}}}
            """;
    Reconciliation read =
        new Flags()
            .variable("table", "sales")
            .variable("key", "region, id")
            .variable("measure", "net")
            .variable("tolerance", "0.01")
            .first(suite);
    assertThat(read.name()).isEqualTo("sales");
    assertThat(read.source())
        .isEqualTo(new Dataset("left", "legacy.sales", null, null, List.of(), List.of(), null));
    assertThat(read.keyColumns()).containsExactly("region", "id");
    assertThat(read.partitionColumns()).isEmpty();
    Aggregate aggregate = read.aggregate();
    assertThat(aggregate.thresholds().thresholdFor(null, aggregate.measures().get(0)).absolute())
        .isEqualTo("0.01");
    assertThat(read.warnings()).isEmpty();
  }

  @Test
  void freeTextKeepsBracesThatAreNoTemplate() {
    Suite suite = Suites.read("description: 'a{{hexagon}} {{ today }}'\n" + with(""));
    assertThat(suite.description()).isEqualTo("a{{hexagon}} 2026-03-05");
  }

  @Test
  void anUnusedFlagWarns() {
    assertThat(new Flags().variable("dya", "1").first(with("")).warnings())
        .singleElement()
        .asString()
        .contains("does not use the variable \"dya\"");
  }

  @Test
  void anUnsetVariableIsRefusedUnlessItHasAFallback() {
    String filtered = "source: {connection: left, table: a, where: \"region = '%s'\"}";

    assertThat(Suites.refusals(with(filtered.formatted("${REGION}"))))
        .singleElement()
        .asString()
        .contains("source.where", "\"REGION\" is not set");
    assertThat(new Flags().first(with(filtered.formatted("${REGION:-}"))).source().where())
        .isEqualTo("region = ''");
  }

  @Test
  void aHalfClosedTemplateIsRefusedButAnSqlArrayIsNot() {
    String where = "source: {connection: left, table: a, where: \"d = '%s'\"}";

    assertThat(Suites.refusals(Suites.with(where.formatted("{{ today }"))))
        .singleElement()
        .asString()
        .contains("must close");
    assertThat(Suites.first(Suites.with(where.formatted("{{a},{b}}"))).source().where())
        .contains("{{a},{b}}");
    assertThat(Suites.refusals(Suites.with(where.formatted("{{\u00a0day\u00a0}}")))).isNotEmpty();
  }
}
