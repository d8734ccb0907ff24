package dev.tieout.core.suite.edits;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SuiteEditTest {
  private static final String TRIM = "comparison: {columns: [{column: note, trim: true}]}";

  @Test
  void addsAtTheEndOfABlockAndKeepsEveryComment() {
    String before =
        """
        # Café 😀
        reconciliations:
          orders:
            source:
              query: |
                SELECT 1
                # not a comment
        """;
    String after = "\n  # The next one.\n  other: {}\n";

    assertThat(SuiteEdit.add(before + after, "orders", TRIM))
        .contains(new SuiteEdit.Edited(before + "    " + TRIM + "\n" + after, 8));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {mode: parity}                                         | {mode: parity, comparison: {columns: [{column: note, trim: true}]}}
      { comparison: {trim: false,} }                         | { comparison: {trim: false,columns: [{column: note, trim: true}]} }
      {comparison: {columns: [{column: a}]}}                 | {comparison: {columns: [{column: a}, {column: note, trim: true}]}}
      {comparison: {columns: [{column: NOTE, trim: false}]}} | {comparison: {columns: [{column: note, trim: true}]}}
      """)
  void mergesWithWhatIsThere(String before, String after) {
    assertThat(
            SuiteEdit.add("reconciliations: {orders: " + before + "}", "orders", TRIM)
                .orElseThrow()
                .text())
        .isEqualTo("reconciliations: {orders: " + after + "}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "  "})
  void extendsAList(String indent) {
    String list =
        "reconciliations:\n  orders:\n    accept:\n    @- key: {id: 1}\n    @  reason: old\n"
            .replace("@", indent);

    assertThat(
            SuiteEdit.add(list + "    mode: parity", "orders", "accept: [{key: {id: 2}}]")
                .orElseThrow()
                .text())
        .isEqualTo(list + "    " + indent + "- {key: {id: 2}}\n    mode: parity");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "reconciliations: {other: {}}",
        "reconciliations: {orders: &shared {}, other: *shared}",
        "x-a: &a {comparison: {trim: true}}\nreconciliations: {orders: {<<: *a}}",
        "defaults: {comparison: {columns: [{column: a}]}}\nreconciliations: {orders: {}}"
      })
  void leavesAloneWhatAChangeWouldReachBeyond(String text) {
    assertThat(SuiteEdit.add(text, "orders", TRIM)).isEmpty();
  }
}
