package dev.tieout.report.html;

import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.Headline;
import dev.tieout.report.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The head of a run's document: its verdict, and a line for each reconciliation, worst first. */
record RunDocument(RunReport run, List<Line> lines) {

  record Line(int position, String name, Status status, String found, int warnings) {
    static Line of(int position, ReconciliationReport report) {
      return new Line(
          position,
          report.reconciliation().name(),
          report.status(),
          Headline.of(report),
          report.warnings().size());
    }
  }

  static RunDocument of(RunReport run) {
    return new RunDocument(
        run,
        IntStream.range(0, run.reconciliations().size())
            .mapToObj(position -> Line.of(position, run.reconciliations().get(position)))
            .sorted(Comparator.comparing(Line::status).reversed())
            .toList());
  }

  static String took(Instant start, @Nullable Instant end) {
    return end == null ? "" : Words.duration(Duration.between(start, end));
  }

  public String took() {
    return took(run.startedAt(), run.finishedAt());
  }

  public List<StatusCount> tally() {
    return StatusCount.worstFirst(lines.stream().map(Line::status));
  }
}
