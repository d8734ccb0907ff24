package dev.tieout.engines;

import static dev.tieout.engines.Engine.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Summary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TextRulesTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  /** In each line the source's value equals the target's first and differs from its second. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          # Text
          MARIADB|varchar(9)|MARIADB|varchar(9)||'öl'|'öl'|'Ol'
          MARIADB|text|DUCKDB|text||'oil'|'oil'|'oil '
          DUCKDB|text COLLATE NOCASE|DUCKDB|text COLLATE NOCASE||'oil'|'oil'|'OIL'
          POSTGRES|text|MARIADB|text||'🦉'|'🦉'|'🦊'
          DUCKDB|text|DUCKDB|text||concat('a', chr(0))|concat('a', chr(0))|'a'
          MARIADB|char(8)|POSTGRES|text||'oil'|'oil  '|' oil'
          DUCKDB|text|POSTGRES|char(8)||' '|''|NULL
          # Leniencies
          POSTGRES|text|MARIADB|text|empty_as_null: true|''|NULL|' '
          DUCKDB|text|DUCKDB|text|empty_as_null: true|NULL|''|'0:'
          POSTGRES|char(3)|POSTGRES|text|empty_as_null: true|' '|NULL|'x'
          MARIADB|text|DUCKDB|text|trim: true|' a b'|concat('a b', chr(9))|'ab'
          MARIADB|text|POSTGRES|text|trim: true|' '|''|NULL
          DUCKDB|text|POSTGRES|text|trim: true, empty_as_null: true|' '|NULL|'.'
          POSTGRES|text|MARIADB|text|ignore_case: true|'TÍTULO I'|'título i'|'titulo i'
          DUCKDB|text|POSTGRES|jsonb|empty_as_null: true|''|NULL|'""'
          DUCKDB|text|DUCKDB|text|numeric_scale: 0|'4.1'|'4.1'|'4.2'
          # UUID and binary
          MARIADB|uuid|DUCKDB|text||'7d1c52aa-90be-4f03-b1de-c0ffee000001'|'7D1C52AA-90BE-4F03-B1DE-C0FFEE000001'|'7d1c52aa90be4f03b1dec0ffee00000'
          POSTGRES|char(40)|MARIADB|uuid||'7D1C52AA-90BE-4F03-B1DE-C0FFEE000001'|'7d1c52aa-90be-4f03-b1de-c0ffee000001'|'7d1c52aa-90be-4f03-b1de-c0ffee000002'
          DUCKDB|blob|MARIADB|blob||unhex('80')|x'80'|x'81'
          # JSON
          MARIADB|json|POSTGRES|jsonb||'{"zz": {"y": 1, "x": 2}, "a": 0}'|'{"a":0,"zz":{"x":2,"y":1}}'|'{"a":0,"zz":{"x":1,"y":2}}'
          POSTGRES|json|POSTGRES|json||'[1, 2e1]'|'[1.0,20]'|'[20,1]'
          DUCKDB|json|MARIADB|text||'{"a": null}'|'{ "a":null }'|'{}'
          MARIADB|json|DUCKDB|json||'null'|' null'|NULL
          DUCKDB|json|DUCKDB|json|ignore_case: true|'["a"]'|'[ "a" ]'|'["A"]'
          """)
  void comparesTextAsItsTypesAndSettingsSay(
      Engine source,
      String sourceType,
      Engine target,
      String targetType,
      String settings,
      String value,
      String equal,
      String different) {
    Rig rig = RIGS.of(source, target);
    rig.source("id int, v " + sourceType, "1, " + value, "2, " + value);
    rig.target("id int, v " + targetType, "1, " + equal, "2, " + different);

    ReconciliationReport report =
        rig.everyWay(
            "key_columns: [id]", "comparison: {" + (settings == null ? "" : settings) + "}");

    assertThat(Rig.rows(report)).containsExactly("MODIFIED 2 [v]");
    assertThat(report.warnings()).isEmpty();
  }

  @Test
  void leniencyDoesNotReachAKey() {
    Rig rig = RIGS.any().source("k text", "'a'", "''").target("k text", "' A'", "NULL");

    ReconciliationReport report =
        rig.everyWay(
            "key_columns: [k]", "comparison: {trim: true, ignore_case: true, empty_as_null: true}");

    assertThat(report.rows().summary()).isEqualTo(new Summary(2, 2, 0, 0, false));
  }

  @Test
  void aColumnCanOptOutOfTheSuitesLeniency() {
    Rig rig = RIGS.any().source("id int, a text, b text", "1, 'x', 'x'");
    rig.target("id int, a text, b text", "1, 'X', 'X'");

    ReconciliationReport report =
        rig.reconcile(
            Rig.definition(
                "comparison: {ignore_case: true}",
                "key_columns: [id]",
                "comparison: {columns: [{column: b, ignore_case: false}]}"),
            true);

    assertThat(Rig.rows(report)).containsExactly("MODIFIED 1 [b]");
  }

  @ParameterizedTest
  @MethodSource("dev.tieout.engines.Engine#pairings")
  void unrelatedTypesCompareAsPrintedWithAWarning(Engine source, Engine target) {
    Rig rig = RIGS.of(source, target);
    rig.target("id int, n decimal(5,1), d date", "1, 4, '2025-07-19'", "2, 4, '2025-07-19'");
    rig.source("id int, n text, d text", "1, '4.0', '2025-07-19'", "2, '4', '2025-7-19'");

    ReconciliationReport report = rig.everyWay("key_columns: [id]");

    assertThat(Rig.rows(report)).containsExactly("MODIFIED 2 [n, d]");
    assertThat(report.warnings()).hasSize(2).allMatch(text -> text.contains("prints it"));
  }

  @Test
  void aRecordOfNullsIsNotNull() {
    Rig rig = RIGS.of(POSTGRES, POSTGRES);
    for (Side side : Side.values()) {
      rig.sql(side, "CREATE TYPE place AS (x int, y int)");
      rig.table(side, "id int, v place", "1, " + side.of("'(,)'", "NULL"), "2, NULL");
    }

    assertThat(Rig.rows(rig.everyWay("key_columns: [id]"))).containsExactly("MODIFIED 1 [v]");
  }
}
