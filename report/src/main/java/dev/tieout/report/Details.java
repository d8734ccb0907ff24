package dev.tieout.report;

import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.Explanation;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.SideReport;
import dev.tieout.core.verdict.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The evidence for one reconciliation's verdict, less the explanations that are {@code told}
 * elsewhere.
 */
record Details(Page page, ReconciliationReport report, Depth depth, List<Explanation> told) {
  private static final int COLUMNS = 12;

  void print() {
    if (depth != Depth.GIST) {
      page.gap();
      page.table(
          "  ",
          Stream.concat(lines("source", report.source()), lines("target", report.target()))
              .toList(),
          Set.of(3));
    }
    layers();
    new StructureLines(page, report.structure(), depth).print();
    new GroupLines(page, report, depth == Depth.EVERYTHING).print();
    Hints hints = new Hints(page, report, depth == Depth.EVERYTHING);
    List<Explanation> untold =
        report.rows().explanations().stream().filter(each -> !told.contains(each)).toList();
    RowSamples samples = new RowSamples(page, report, depth);
    samples.columns();
    hints.explanations(untold);
    samples.rows();
    if (depth != Depth.GIST) {
      hints.sql();
    }
    page.gap();
    if (report.error() != null) {
      page.note(new Phrase("error:", Phrase.Tone.BAD), report.error());
    }
    report.warnings().forEach(text -> page.note(new Phrase("warning:", Phrase.Tone.CAUTION), text));
    if (depth != Depth.GIST && report.structure().tally() == null) {
      method();
    }
  }

  /** A side that is a list has a line for each part. */
  private static Stream<List<Phrase>> lines(String name, SideReport side) {
    return side.parts().isEmpty()
        ? Stream.of(side(name, side))
        : side.parts().stream()
            .map(
                part ->
                    line(
                        name,
                        part.connection(),
                        Objects.requireNonNullElse(part.table(), "(query)"),
                        part.count(),
                        part.engine(),
                        part.address()));
  }

  private static List<Phrase> side(String name, SideReport side) {
    return line(
        name,
        side.connection(),
        side.table() == null && side.schema() == null ? "(query)" : side.subject(),
        side.count(),
        side.engine(),
        side.address());
  }

  private static List<Phrase> line(
      String name,
      String connection,
      String subject,
      @Nullable Long count,
      @Nullable String engine,
      @Nullable String address) {
    return List.of(
        Phrase.faint(name),
        Phrase.plain(connection),
        Phrase.plain(subject),
        Phrase.plain(count == null ? "" : Words.count(count, "row")),
        Phrase.faint(
            Objects.requireNonNullElse(engine, "") + (address == null ? "" : " " + address)));
  }

  private void layers() {
    if (report.totals().layers().isEmpty()) {
      return;
    }
    List<List<Phrase>> table = new ArrayList<>();
    for (ReconciliationReport.Layer layer : report.totals().layers()) {
      boolean gated =
          layer.layer().equals("hash")
              && layer.status() == Status.SKIPPED
              && report.totals().layers().get(0).status() == Status.MISMATCHED;
      table.add(
          List.of(
              Phrase.plain(layer.layer() + " layer"),
              Phrase.of(layer.status()),
              Phrase.faint(gated ? "count_gate: false goes on to name the rows" : "")));
    }
    page.gap();
    page.table("  ", table, Set.of());
  }

  private void method() {
    Coverage coverage = report.terms().coverage();
    if (coverage != null && !coverage.columns().isEmpty()) {
      leftOut(coverage.leftOut());
    }
    if (report.reconciliation().rowDigests() && !report.rows().sample().isEmpty()) {
      page.line(
          Phrase.faint(
              "  With no key, a digest stands for each row. reporting.level: detailed, or diff --show-values, shows it."));
    }
    for (ReconciliationReport.Coarsened column : report.terms().normalization().coarsened()) {
      page.line(
          Phrase.plain(
              "  "
                  + column.column()
                  + " is compared "
                  + column.compared()
                  + ", though a side holds more."));
    }
    ReconciliationReport.Cutoff cutoff = report.terms().cutoff();
    if (cutoff != null && cutoff.watermark() != null) {
      page.line(
          Phrase.faint("  Rows up to the watermark " + cutoff.watermark() + " were compared."));
    }
    if (report.hidesKeys()) {
      page.line(Phrase.faint("  Keys are hidden, because reporting.level is count_only."));
    }
    if (report.terms().strategy() == null || report.status() == Status.FAILED) {
      return;
    }
    ReconciliationReport.Strategy strategy = report.strategyUsed();
    if (strategy != null) {
      String method = strategy.method().equals("stream") ? "streaming" : strategy.method();
      String hash = strategy.hash() == null ? "" : strategy.hash() + " ";
      page.line(Phrase.faint("  Compared by " + hash + method + ": " + strategy.reason()));
    }
    page.line(
        Phrase.faint(
            "  Source: " + cost(report.source()) + ". Target: " + cost(report.target()) + "."));
  }

  private void leftOut(Coverage.LeftOut columns) {
    if (columns.source().equals(columns.target())) {
      leftOut("on either side", columns.source());
    } else {
      leftOut("in the source", columns.source());
      leftOut("in the target", columns.target());
    }
  }

  private void leftOut(String where, List<String> columns) {
    int shown = depth.first(columns, COLUMNS).size();
    if (shown > 0) {
      String more =
          shown < columns.size() ? " and " + Words.number(columns.size() - shown) + " more" : "";
      page.line(
          Phrase.plain(
              "  Not compared "
                  + where
                  + ": "
                  + String.join(", ", columns.subList(0, shown))
                  + more));
    }
  }

  private static String cost(SideReport side) {
    return Words.count(side.queries(), "query")
        + ", "
        + Words.count(side.rowsFetched(), "row")
        + " fetched, "
        + Words.duration(Duration.ofMillis(side.queryMillis()));
  }
}
