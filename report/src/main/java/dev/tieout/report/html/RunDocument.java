package dev.tieout.report.html;

import dev.tieout.core.verdict.RunReport;
import dev.tieout.report.Brief;
import dev.tieout.report.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The head of a run's document: its verdict, and a line for each reconciliation, worst first. */
record RunDocument(RunReport run, List<Brief> lines) {

  static String took(Instant start, @Nullable Instant end) {
    return end == null ? "" : Words.duration(Duration.between(start, end));
  }

  public String took() {
    return took(run.startedAt(), run.finishedAt());
  }

  public List<StatusCount> tally() {
    return StatusCount.worstFirst(lines.stream().map(Brief::status));
  }
}
