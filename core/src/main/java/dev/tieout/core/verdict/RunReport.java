package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The document that {@code -o json}, {@code --audit-log} and the API give for a run.
 *
 * @param definitions from the command line, those of the reconciliations that did not pass, so that
 *     an audit log can be rechecked without its ledger
 */
public record RunReport(
    int format,
    String runId,
    String suite,
    Status status,
    Instant startedAt,
    @Nullable Instant finishedAt,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Progress progress,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Parent parent,
    List<ReconciliationReport> reconciliations,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Origin origin,
    @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<JsonNode> definitions) {
  public static final int FORMAT = 1;

  /**
   * How far a run has come. Bisection adds tasks as it goes.
   *
   * @param waiting why some of its queries wait
   */
  public record Progress(
      int reconciliations,
      int reconciliationsDone,
      long tasks,
      long tasksDone,
      long rowsCompared,
      long differences,
      @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
          List<String> waiting) {}

  /** The database that each connection led to, by the connection's name. */
  public Map<String, String> addresses() {
    Map<String, String> addresses = new TreeMap<>();
    reconciliations.stream()
        .flatMap(report -> Stream.of(report.source(), report.target()))
        .filter(side -> side.address() != null)
        .forEach(side -> addresses.put(side.connection(), side.address()));
    return addresses;
  }

  /** When the first of the rows were read that it took over from an earlier run, if any. */
  public Optional<Instant> oldestRead() {
    return reconciliations.stream()
        .map(report -> report.terms().resumed())
        .filter(Objects::nonNull)
        .map(ReconciliationReport.Resumed::oldestReadAt)
        .min(Comparator.naturalOrder());
  }

  /** This run as far as one of its reconciliations goes. */
  public RunReport only(ReconciliationReport one) {
    return new RunReport(
        format,
        runId,
        suite,
        one.status(),
        startedAt,
        finishedAt,
        progress,
        parent,
        List.of(one),
        origin,
        definitions.stream()
            .filter(
                definition -> definition.path("name").asText().equals(one.reconciliation().name()))
            .toList());
  }
}
