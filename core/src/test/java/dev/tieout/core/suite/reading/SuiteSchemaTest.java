package dev.tieout.core.suite.reading;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuiteSchemaTest {
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
          .getSchema(SuiteReader.schema());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          true  | mode: FULL, key_column: id, bisection: {factor: '8', enabled: 'no'}
          true  | column_mapping: [{source: a, target: b}], annotations: {a: , b: x, c: [y]}
          true  | mode: Aggregate, aggregate: {measures: [{column: x, function: [sum, MIN]}]}
          true  | comparison: {numeric_scale: exact, columns: [{column: a, numeric_scale: 2}]}
          true  | min_rows: '${N:-1}', cutoff: {column: t, apply: {source: {operator: '<='}}}
          false | mode: counts
          false | keys: id
          false | bisection: {factor: 1}
          false | comparison: {numeric_scale: 19}
          false | comparison: {columns: [{trim: true}]}
          false | row_count: {thresholds: {per_measure: {a: }}}
          """)
  void theSchemaAgreesWithTheReader(boolean valid, String keys) {
    String suite = "x-note: 1\ndefaults: {target: {table: t}}\n" + Suites.with(keys);
    assertThat(SCHEMA.validate(suite, InputFormat.YAML).isEmpty()).isEqualTo(valid);
    if (valid) {
      assertThat(Suites.read(suite).reconciliations()).hasSize(1);
    } else {
      assertThat(Suites.refusals(suite)).hasSize(1);
    }
  }

  @Test
  void aConnectionNeedsExactlyOneWholeBlock() {
    for (String left : List.of("{}", "{duckdb: {}, jdbc: {url: u}}", "{postgres: {host: h}}")) {
      String suite = Suites.with("").replace("left: {duckdb: {}}", "left: " + left);
      assertThat(SCHEMA.validate(suite, InputFormat.YAML)).as(left).isNotEmpty();
    }
  }
}
