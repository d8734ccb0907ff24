package dev.tieout.core.suite.reading;

import static dev.tieout.core.suite.reading.Suites.first;
import static dev.tieout.core.suite.reading.Suites.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.reading.Suites.Flags;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefaultsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          mode: row_count, min_rows: 1 | min_rows: 2               | mode: row_count, min_rows: 2
          min_rows: 1                  | min_rows: ~               | min_rows: 1
          key_columns: [a, b]          | key_column: c             | key_columns: [c]
          key_column: a                | key_columns: []           | min_rows: 0
          bisection: {factor: 4}       | bisection: {threshold: 9} | bisection: {factor: 4, threshold: 9}
          cutoff: {source_column: a, offset: 1h} | cutoff: {column: b} | cutoff: {column: b, offset: 1h}
          mode: row_count, row_count: {thresholds: {percentage: 0.5}} | row_count: {thresholds: {absolute: 1}} | mode: row_count, row_count: {thresholds: {absolute: 1}}
          source: {connection: left, where: a OR b} | source: {table: t, where: c} | source: {connection: left, table: t, where: (a OR b) AND (c)}
          source: {connection: left, where: a -- why} | source: {table: t, where: c} | source: {connection: left, table: t, where: "(a -- why\\n) AND (c)"}
          source: {connection: left, exclude_columns: [_*, a]} | source: {table: t, exclude_columns: [a, b]} | source: {connection: left, table: t, exclude_columns: [_*, a, b]}
          source: {connection: left, exclude_columns: a} | source: {table: t, columns: a} | source: {connection: left, table: t, columns: a}
          source: {connection: left, table: t} | source: {query: q} | source: {connection: left, query: q}
          """)
  void aReconciliationIsLaidOverTheDefaults(String defaults, String own, String same) {
    assertThat(first("defaults: {" + defaults + "}\n" + with(own))).isEqualTo(first(with(same)));
  }

  @Test
  void aDefaultFilterThatCannotApplyToAQueryWarns() {
    Reconciliation read =
        first("defaults: {source: {where: live}}\n" + with("source: {connection: left, query: q}"));
    assertThat(read.source().where()).isNull();
    assertThat(read.warnings()).singleElement().asString().contains("default where");
  }

  @Test
  void theTimeoutFlagYieldsToTheSuite() {
    Flags flags = new Flags();
    flags.timeout = Duration.ofSeconds(7);
    assertThat(flags.first(with("error_handling: {max_retries: 0}")).errorHandling().queryTimeout())
        .hasSeconds(7);
    assertThat(
            flags.first(with("error_handling: {query_timeout: 1m}")).errorHandling().queryTimeout())
        .hasMinutes(1);
  }
}
