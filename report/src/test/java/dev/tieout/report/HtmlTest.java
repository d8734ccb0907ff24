package dev.tieout.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.json.Json;
import dev.tieout.core.messages.RunSheet;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.SuitePreview;
import dev.tieout.core.standing.Outcome;
import dev.tieout.core.standing.Standing;
import dev.tieout.core.suite.Problem;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.html.Dashboard;
import dev.tieout.report.html.Documents;
import dev.tieout.report.html.EditorView;
import dev.tieout.report.html.ErrorView;
import dev.tieout.report.html.NightsView;
import dev.tieout.report.html.RunView;
import dev.tieout.report.html.RunsView;
import dev.tieout.report.html.SignInView;
import dev.tieout.report.html.View;
import dev.tieout.report.nights.Nights;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HtmlTest {
  private static final String HOSTILE = "\"'></textarea><img src=x onerror=alert(1)>{view}";
  private static final LocalDate TODAY = LocalDate.of(2026, 3, 10);
  private static final RunState RUN =
      hostile(
          """
          {"run_id": "r1", "suite": @, "status": "mismatched", "submitted_by": @,
           "started_at": "2026-03-10T02:00:00Z", "finished_at": "2026-03-10T02:01:00Z"}""",
          RunState.class);

  static Stream<View> hostilePages() {
    RunSheet.Verdict verdict = new RunSheet.Verdict(0, HOSTILE, Status.MISMATCHED, 1L, null, true);
    SuitePreview preview =
        hostile(
            """
            {"next_firings": [], "warnings": [], "problems": [], "reconciliations": [
              {"name": @, "error": @, "warnings": [@], "columns": [
                {"source": @, "source_type": @, "target": "t", "exact_fails": @}]}]}""",
            SuitePreview.class);
    return Stream.of(
        grid(HOSTILE, table(HOSTILE, 0, Outcome.MISMATCHED)),
        new RunsView(new RunState.RunPage(List.of(RUN), HOSTILE), HOSTILE, ""),
        new RunView(
            new RunSheet(
                RUN,
                null,
                List.of(verdict, verdict),
                Samples.holding(HOSTILE),
                List.of(),
                RUN.finishedAt(),
                Instant.EPOCH),
            false),
        EditorView.of(null, null, HOSTILE, HOSTILE, Map.of())
            .with(List.of(new Problem("", 1, HOSTILE, "m")))
            .with(preview)
            .with(
                new EditorView.Notice(
                    false, false, new EditorView.Suggestion(HOSTILE, HOSTILE, 1, true))),
        new SignInView(HOSTILE, null),
        new ErrorView(404, HOSTILE));
  }

  @ParameterizedTest
  @MethodSource("hostilePages")
  void usersTextStaysTextInAPage(View view) {
    assertThat(Dashboard.render(view, new Dashboard.Viewer(HOSTILE, true)))
        .contains("&quot;&#39;&gt;&lt;/textarea&gt;&lt;img src=x onerror=alert(1)&gt;{view}")
        .doesNotContain("<img", "\"'>", "style=");
  }

  @Test
  void aRunsDocumentNeedsNothingBesideItAndKeepsTextAsText() throws IOException {
    ReconciliationReport totals =
        Samples.report(
            HOSTILE,
            """
            {"status": "failed", "error": @,
             "explanations": [{"kind": "MODIFIED", "column": @, "description": @, "setting": @}],
             "sql": {"source": @, "target": @, "keys": 2},
             "segments": [{"path": "0", "from": @, "children": [{"path": "0.1", "children": []}]}],
             "groups": [{"key": {@: @}, "type": "MISSING_IN_TARGET", "source": {@: @},
                         "target": {}, "diff": {}, "children": []}]}"""
                .replace("@", Json.write(HOSTILE)));
    assertThat(document(Samples.holding(HOSTILE), totals))
        .contains("&lt;img src=x", "Likely causes", "Drill tree", "missing in target", "<style>")
        .doesNotContain("<img", "<script", "<link", "url(", "href=\"/");
  }

  @Test
  void valuesThatDifferNeverLookAlike() throws IOException {
    assertThat(document(Samples.holding("NULL"))).contains(">&quot;NULL&quot;<", ">NULL<");
    assertThat(document(Samples.holding("a\u00a0b "))).contains("&quot;a\\u00a0b &quot;");
  }

  @Test
  void theGridPutsTheLargestDifferenceFirst() {
    NightsView view =
        grid(
            "",
            table("fine", 0, Outcome.PASSED),
            table("a little", 2, Outcome.MISMATCHED),
            table("much", 1498, Outcome.MISMATCHED));
    assertThat(Dashboard.render(view, null))
        .containsSubsequence(
            ">much<", ">1,498<", ">a little<", "status mismatched", ">fine<", "status passed")
        .contains("2026-03-10: 1,500 rows", ">1.5K<");
  }

  @Test
  void aReaderIsOfferedNothingThatChangesAnything() {
    View run =
        new RunView(
            new RunSheet(RUN, null, List.of(), null, List.of(), null, Instant.EPOCH), false);
    assertThat(Dashboard.render(run, new Dashboard.Viewer("a", true))).contains("Recheck");
    assertThat(Dashboard.render(run, new Dashboard.Viewer("a", false))).doesNotContain("Recheck");
  }

  private static Nights.Table table(String name, long rows, Outcome outcome) {
    List<Standing.Night> nights = List.of(new Standing.Night(TODAY, outcome, "r1", rows, null));
    return new Nights.Table(name, name, outcome, outcome.isBroken() ? nights : List.of(), nights);
  }

  private static NightsView grid(String search, Nights.Table... tables) {
    Nights nights = new Nights(TODAY.minusDays(29), TODAY, List.of(search, "b"), List.of(tables));
    return new NightsView(nights, new NightsView.Filter("", search, "", 1), TODAY);
  }

  private static String document(ReconciliationReport... reports) throws IOException {
    StringWriter out = new StringWriter();
    Documents.write(Samples.run(List.of(reports)), false, out);
    return out.toString();
  }

  private static <T> T hostile(String json, Class<T> type) {
    return Json.read(json.replace("@", Json.write(HOSTILE)), type);
  }

  @Test
  void theGridSaysWhatALatestVerdictLeftOut() {
    Coverage.Extent part = new Coverage.Extent(1, 9, false, Coverage.Rows.FILTERED);
    Nights.Table table =
        new Nights.Table(
            "s",
            "t",
            Outcome.PASSED,
            List.of(),
            List.of(new Standing.Night(TODAY, Outcome.PASSED, "r1", null, part)));
    NightsView view =
        new NightsView(
            new Nights(TODAY.minusDays(29), TODAY, List.of("s"), List.of(table)),
            new NightsView.Filter("", "", "", 1),
            TODAY);

    assertThat(Dashboard.render(view, null))
        .contains(">1 of 9 columns, filtered rows only<", "passed; 1 of 9 columns");
  }
}
