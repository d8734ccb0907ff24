package dev.tieout.report;

import static dev.tieout.report.Samples.report;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.verdict.ReconciliationReport;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableReportTest {
  @Test
  void patternsComeWithTheirSettingAndRowsWithTheirSql() {
    ReconciliationReport report =
        Samples.report(
            "orders",
            """
            {"status": "mismatched", "summary": {"modified": 2, "caught_up": 1500, "unsettled": 1},
             "explanations": [{"kind": "MODIFIED", "column": "note", "rows": 2,
               "pattern": "padding", "description": "only padding", "setting": "trim: true"}],
             "sql": {"source": "SELECT 'a\\nb';", "target": "SELECT 2;", "keys": 2}}""");
    assertThat(new TableReport(Samples.run(List.of(report)), false).render(false, List.of()))
        .contains(
            "2 rows differ: 2 modified; 1 unsettled row; 1,500 caught up\n",
            "  note, in 2 rows: only padding\n    to accept it: trim: true\n",
            "  SELECT 'a\nb';\n",
            "  -- and in the target, lake\n  SELECT 2;\n");
  }

  @Test
  void severalSettingsAreAlsoGivenAsOne() {
    String explanation =
        """
        {"kind": "MODIFIED", "column": "%s", "rows": 2, "pattern": "padding", "description": "padding", "remedies": ["trim: true"],
         "setting": "comparison: {columns: [{column: %1$s, trim: true}]}"}""";
    ReconciliationReport report =
        Samples.report(
            "orders",
            """
            {"status": "mismatched", "summary": {"modified": 2}, "explanations": [%s, %s]}"""
                .formatted(explanation.formatted("a"), explanation.formatted("b")));

    assertThat(new TableReport(Samples.run(List.of(report)), false).render(false, List.of()))
        .contains(
            "as one: comparison: {columns: [{column: a, trim: true}, {column: b, trim: true}]}\n");
  }

  @Test
  void leadsWithTheVerdictAndEndsWithTheNextStep() {
    ReconciliationReport orders =
        report(
            "orders",
            """
            {"status": "mismatched", "warnings": ["the key is not unique"],
             "summary": {"modified": 1000, "missing_in_target": 2},
             "column_differences": [{"column": "amount", "rows": 1000}, {"column": "note", "rows": 1}],
             "rows": [{"kind": "MODIFIED", "key": {"id": "7"}, "count": 1, "columns": ["amount", "note"]},
                      {"kind": "MISSING_IN_TARGET", "key": {"id": null}, "count": 2}]}
            """);
    String table =
        new TableReport(Samples.run(List.of(orders)), false)
            .render(false, List.of(new NextStep("For more", "tieout show r1")));
    assertThat(table)
        .isEqualTo(
            """
            MISMATCHED  orders  1,002 rows differ: 1,000 modified, 2 missing in target

              source  shop  orders  1,200 rows
              target  lake  orders  1,200 rows

              column   rows
              amount  1,000  ■■■■■■■■■■■■■■■■■■■■
              note        1  ■

              id    difference            columns
              7     modified              amount, note
              NULL  missing in target ×2
              and 999 more rows

              warning: the key is not unique

            Run r1 took 2.5 s.
            For more:
              tieout show r1
            """);
  }

  @Test
  void drawsTheDrillThroughTotalsAsATree() {
    String sums =
        """
        "source": {"_measure_sum_x": "10", "_measure_count_all": "2"},
        "target": {"_measure_sum_x": "12.5", "_measure_count_all": "2"},
        "diff": {"_measure_sum_x": "2.5", "_measure_count_all": "0"}""";
    ReconciliationReport revenue =
        report(
            "revenue",
            """
            {"status": "mismatched",
             "levels": [{"layer": "numeric", "columns": ["day"], "groups": 10, "mismatched": 1}],
             "groups": [{"key": {"day": "8"}, "type": "SUBGROUP_MISMATCH", @, "children": [
               {"key": {"day": "8", "store": "A"}, "type": "MEASURE_MISMATCH", @, "children": []},
               {"key": {"day": "8", "store": "B"}, "type": "MISSING_IN_TARGET", "children": [],
                "source": {"_measure_sum_x": "0"}, "target": {}, "diff": {}}]}]}
            """
                .replace("@", sums));
    assertThat(render(List.of(revenue)))
        .contains("the totals differ in 1 of 10 groups")
        .contains(
            """
              group       measure  source  target  diff
              day=8       SUM(x)     10.0    12.5  +2.5
              ├─ store=A  SUM(x)     10.0    12.5  +2.5
              └─ store=B  SUM(x)      0.0       -        missing in target
            """);
  }

  @Test
  void threeHundredTablesFitOnAScreenWithTheWorstFirst() {
    List<ReconciliationReport> reports = new ArrayList<>();
    for (int table = 0; table < 298; table++) {
      reports.add(report("t" + table, "{\"warnings\": [\"both sides are empty\"]}"));
    }
    reports.add(report("differs", "{\"status\": \"mismatched\"}"));
    reports.add(report("broken", "{\"status\": \"failed\", \"error\": \"no such table\"}"));
    String table = render(reports);
    assertThat(table.lines()).hasSizeLessThan(30);
    assertThat(table)
        .startsWith("FAILED  nightly  1 failed, 1 mismatched, 298 passed\n")
        .containsSubsequence("broken", "error: no such table", "differs")
        .containsOnlyOnce("t0 and 297 others: both sides are empty");
    assertThat(new TableReport(Samples.run(reports), true).render(false, List.of()))
        .contains("t297");
  }

  @Test
  void usersTextNeverControlsTheTerminal() {
    String table = render(List.of(Samples.holding("a\u001b[2J\u009b\u0007\u202e\tb")));
    assertThat(table).contains("a\\u001b[2J\\u009b\\u0007\\u202e\\tb");
    assertThat(table.replace("\n", "").codePoints().filter(Printable::isHidden)).isEmpty();
  }

  @Test
  void valuesThatDifferNeverLookAlike() {
    assertThat(Values.change(null, "NULL")).isEqualTo("NULL → \"NULL\"");
    assertThat(Values.change("a ", "")).isEqualTo("\"a \" → \"\"");
    assertThat(Values.change("x".repeat(90) + "1", "x".repeat(90) + "2"))
        .isEqualTo("…xxxxxxxxxxxx1 → …xxxxxxxxxxxx2");
  }

  private static String render(List<ReconciliationReport> reports) {
    return new TableReport(Samples.run(reports), false).render(false, List.of());
  }
}
