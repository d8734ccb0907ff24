package dev.tieout.report;

import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A reconciliation without its samples, which for all at once may not fit in memory. */
record Brief(
    int position,
    String name,
    Status status,
    String headline,
    boolean partial,
    @Nullable String error,
    List<String> warnings) {

  static Brief of(int position, ReconciliationReport report) {
    return new Brief(
        position,
        report.reconciliation().name(),
        report.status(),
        Headline.of(report),
        report.comparedInPart(),
        report.error(),
        report.warnings());
  }

  boolean differs() {
    return status == Status.MISMATCHED || status == Status.WITHIN_THRESHOLD;
  }

  List<Phrase> line() {
    return List.of(Phrase.of(status), Phrase.strong(name), Phrase.plain(headline));
  }
}
