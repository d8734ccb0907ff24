package dev.tieout.report;

import dev.tieout.core.verdict.Explanation;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.SideReport;
import java.util.List;

/** What helps with a mismatch: the patterns in it, and the SQL that shows its rows. */
record Hints(Page page, ReconciliationReport report, boolean everything) {
  private static final int EXPLANATIONS = 8;

  /** Longer SQL would push the verdict off the screen. */
  private static final int SQL_CHARACTERS = 1200;

  void explanations(List<Explanation> all) {
    page.gap();
    all.stream().limit(everything ? all.size() : EXPLANATIONS).forEach(this::print);
    if (!everything && all.size() > EXPLANATIONS) {
      page.line(Phrase.faint("  and " + Words.count(all.size() - EXPLANATIONS, "more pattern")));
    } else {
      Explanation.combinedSetting(all)
          .ifPresent(
              setting ->
                  page.line(
                      Phrase.faint("  These settings as one: "),
                      new Phrase(setting, Phrase.Tone.COMMAND)));
    }
  }

  void sql() {
    ReconciliationReport.Sql sql = report.rows().sql();
    if (sql == null) {
      return;
    }
    page.gap();
    if (!everything && Math.max(sql.source().length(), sql.target().length()) > SQL_CHARACTERS) {
      page.line(Phrase.faint("  --verbose adds the SQL that shows these rows."));
      return;
    }
    String rows =
        "the rows of "
            + Words.count(
                sql.keys(),
                report.rows().sample().isEmpty() && !report.totals().groups().isEmpty()
                    ? "differing group"
                    : "differing key");
    query("-- " + rows + " in " + place("source", report.source()), sql.source());
    query("-- and in " + place("target", report.target()), sql.target());
  }

  private static String place(String side, SideReport report) {
    return "the " + side + (report.connection().equals(side) ? "" : ", " + report.connection());
  }

  private void print(Explanation explanation) {
    String rows = Words.count(explanation.rows(), "row");
    String subject =
        switch (explanation.kind()) {
          case MODIFIED -> explanation.column() + ", in " + rows;
          case MISSING_IN_TARGET -> rows + " missing in target";
          case MISSING_IN_SOURCE -> rows + " missing in source";
        };
    page.line(Phrase.strong("  " + subject + ": "), Phrase.plain(explanation.description()));
    if (explanation.setting() != null) {
      page.line(
          Phrase.faint("    to accept it: "),
          new Phrase(explanation.setting(), Phrase.Tone.COMMAND));
    }
  }

  /** A further line may begin inside a literal, so only the first is indented. */
  private void query(String comment, String sql) {
    page.line(Phrase.faint("  " + comment));
    ("  " + sql.replace('\t', ' '))
        .lines()
        .forEach(line -> page.line(new Phrase(line, Phrase.Tone.COMMAND)));
  }
}
