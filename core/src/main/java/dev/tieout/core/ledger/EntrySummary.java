package dev.tieout.core.ledger;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.GroupLevel;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.SideReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.StructureFinding;
import dev.tieout.core.verdict.Summary;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An entry without its definition and samples, as {@code history} and the API list it. */
public record EntrySummary(
    long sequence,
    String hash,
    String runId,
    String suite,
    String reconciliation,
    String mode,
    Status status,
    @Nullable String error,
    Instant startedAt,
    Instant finishedAt,
    String submittedBy,
    String version,
    SideReport source,
    SideReport target,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Coverage coverage,
    @JsonInclude(JsonInclude.Include.NON_NULL) ReconciliationReport.@Nullable Cutoff cutoff,
    @Nullable Summary summary,
    List<GroupLevel> levels,
    @JsonInclude(JsonInclude.Include.NON_NULL) StructureFinding.@Nullable Tally structureSummary,
    FindingsDigest.Value findings,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Parent parent,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Instant now,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, List<String>> annotations) {

  public EntrySummary {
    annotations = requireNonNullElse(annotations, Map.of());
  }

  /** The summary of the entry that the head points at. */
  public static EntrySummary of(Head head, Entry entry) {
    ReconciliationReport report = entry.report();
    return new EntrySummary(
        head.sequence(),
        head.hash(),
        entry.runId(),
        entry.suite(),
        report.reconciliation().name(),
        report.reconciliation().mode(),
        report.status(),
        report.error(),
        entry.startedAt(),
        entry.finishedAt(),
        entry.submittedBy(),
        entry.version(),
        report.source().orTablesOf(entry.definition().at("/source/query").asText("")),
        report.target().orTablesOf(entry.definition().at("/target/query").asText("")),
        report.terms().coverage(),
        report.terms().cutoff(),
        report.rows().summary(),
        report.totals().levels(),
        report.structure().tally(),
        entry.findings(),
        entry.parent(),
        entry.now(),
        report.reconciliation().annotations());
  }

  /** Every value of {@link LedgerQuery#annotation()} that finds this entry. */
  public Set<String> annotationTerms() {
    Set<String> terms = new TreeSet<>(annotations.keySet());
    annotations.forEach((name, values) -> values.forEach(value -> terms.add(name + "=" + value)));
    return terms;
  }

  /**
   * Every value of {@link LedgerQuery#table()} that finds this entry: each table of each side, as
   * written and as resolved, with and without its qualifiers.
   */
  public Set<String> tableNames() {
    return tableNames(source, target);
  }

  static Set<String> tableNames(SideReport source, SideReport target) {
    Set<String> names = new TreeSet<>();
    Stream.of(source, target)
        .flatMap(
            side ->
                Stream.concat(
                    side.parts().isEmpty()
                        ? Stream.ofNullable(side.table())
                        : side.parts().stream()
                            .map(SideReport.Part::table)
                            .filter(Objects::nonNull),
                    side.tables().stream()))
        .map(LedgerQuery::foldTable)
        .forEach(
            name -> {
              names.add(name);
              for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
                names.add(name.substring(dot + 1));
              }
            });
    return names;
  }
}
