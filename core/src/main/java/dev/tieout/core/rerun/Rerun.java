package dev.tieout.core.rerun;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.core.json.Json;
import dev.tieout.core.schema.Namesakes;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.names.Inclusion;
import dev.tieout.core.suite.names.Nearest;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code recheck}, {@code drill-deeper} or {@code resume} asks of an earlier run.
 *
 * @param include names or {@code *} patterns; empty for all reconciliations
 * @param groupColumns to break totals down by, after the columns that they already have
 */
public record Rerun(
    Parent.Relation relation,
    List<String> include,
    List<String> exclude,
    List<String> groupColumns) {

  public static final Rerun RESUME =
      new Rerun(Parent.Relation.RESUME, List.of(), List.of(), List.of());

  /** A setting that only a later tieout knows may decide the verdict, so none is passed over. */
  private static final ObjectReader DEFINITIONS =
      Json.MAPPER
          .readerFor(Reconciliation.class)
          .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  /**
   * A reconciliation as it ended.
   *
   * @param definition null where none was kept
   * @param columns those that it can be grouped by; none where its report does not say
   * @param listed whether its verdict is only about some keys
   */
  public record Earlier(
      String name,
      Status status,
      @Nullable JsonNode definition,
      List<String> columns,
      boolean listed) {
    public static Earlier of(ReconciliationReport report, @Nullable JsonNode definition) {
      Coverage coverage = report.terms().coverage();
      return new Earlier(
          report.reconciliation().name(),
          report.status(),
          definition,
          coverage == null
              ? List.of()
              : Stream.concat(coverage.columns().stream(), coverage.leftOut().source().stream())
                  .toList(),
          report.coversListedRows());
    }

    public static List<Earlier> in(RunReport run) {
      Map<String, JsonNode> definitions = new HashMap<>();
      run.definitions().forEach(each -> definitions.put(each.path("name").asText(), each));
      return run.reconciliations().stream()
          .map(report -> of(report, definitions.get(report.reconciliation().name())))
          .toList();
    }
  }

  public boolean hasWork(List<Earlier> run) {
    return !takenUp(run).isEmpty();
  }

  /** Empty if a run that stands so can be resumed. */
  public static Optional<String> whyNotResumed(
      String runId, Status status, @Nullable Parent parent) {
    if (status == Status.RUNNING) {
      return Optional.of("run " + runId + " is still going; wait for it, or cancel it");
    }
    if (status != Status.FAILED && status != Status.CANCELLED) {
      return Optional.of("nothing to resume: run " + runId + " ended as " + status.label());
    }
    return parent != null && parent.relation() == Parent.Relation.RECHECK_ROWS
        ? Optional.of(
            "run "
                + runId
                + " read only listed rows; recheck those of run "
                + parent.runId()
                + " again")
        : Optional.empty();
  }

  private boolean takesUp(Earlier earlier) {
    return switch (relation) {
      case RECHECK -> earlier.status() != Status.PASSED || earlier.listed();
      case RECHECK_ROWS -> earlier.status().compareTo(Status.MISMATCHED) >= 0;
      case DRILL_DEEPER -> earlier.status() == Status.MISMATCHED;
      case RESUME -> true;
    };
  }

  private List<Earlier> takenUp(List<Earlier> run) {
    Problems problems = new Problems();
    Set<String> names = run.stream().map(Earlier::name).collect(Collectors.toSet());
    Set<String> chosen = Inclusion.choose(names, include, exclude, problems);
    problems.refuseIfAny();
    return run.stream()
        .filter(earlier -> chosen.contains(earlier.name()) && takesUp(earlier))
        .toList();
  }

  /** Why there is no run to start, where there is no work. */
  public String nothingToDo(String runId) {
    String which = include.isEmpty() && exclude.isEmpty() ? "" : "chosen ";
    return switch (relation) {
      case RECHECK ->
          "nothing to recheck: every " + which + "reconciliation of run " + runId + " passed";
      case RECHECK_ROWS ->
          "nothing to recheck: no " + which + "reconciliation of run " + runId + " mismatched";
      case RESUME -> "nothing to resume in run " + runId;
      case DRILL_DEEPER ->
          "nothing to drill: no " + which + "reconciliation of run " + runId + " mismatched";
    };
  }

  /**
   * The reconciliations to run, in their first order.
   *
   * @throws IllegalArgumentException with a message for the user
   * @throws SuiteRefusedException if {@code include} names nothing
   */
  public List<Reconciliation> definitions(List<Earlier> run) {
    List<Reconciliation> open = takenUp(run).stream().map(Rerun::definition).toList();
    if (groupColumns.isEmpty() || open.isEmpty()) {
      return open;
    }
    List<Reconciliation> totals =
        open.stream()
            .filter(each -> each.mode() == Mode.AGGREGATE || each.mode() == Mode.PARITY)
            .toList();
    if (totals.isEmpty()) {
      throw new IllegalArgumentException(
          "a group column needs a mismatch in aggregate or parity mode, and this run has none");
    }
    Set<String> names = totals.stream().map(Reconciliation::name).collect(Collectors.toSet());
    run.stream().filter(earlier -> names.contains(earlier.name())).forEach(this::checkColumns);
    return totals.stream().map(this::brokenDown).toList();
  }

  /** A mistyped column would leave a failed run in the ledger for good. */
  private void checkColumns(Earlier earlier) {
    Set<String> known =
        earlier.columns().stream().map(Namesakes::loose).collect(Collectors.toSet());
    for (String column : groupColumns) {
      if (!known.isEmpty() && !column.isBlank() && !known.contains(Namesakes.loose(column))) {
        throw new IllegalArgumentException(
            earlier.name()
                + " has no column "
                + column.strip()
                + "; it has "
                + Nearest.listed(earlier.columns()));
      }
    }
  }

  private Reconciliation brokenDown(Reconciliation definition) {
    ObjectNode tree = Json.MAPPER.valueToTree(definition);
    int added = 0;
    if (!definition.aggregate().measures().isEmpty()) {
      added += extend(tree.withArray("/aggregate/group_columns"));
    }
    if (definition.mode() == Mode.PARITY) {
      added += extend(tree.withArray("/partition_columns"));
    }
    if (added == 0) {
      throw new IllegalArgumentException(
          definition.name() + " is already grouped by " + String.join(", ", groupColumns));
    }
    return definition(new Earlier(definition.name(), Status.MISMATCHED, tree, List.of(), false));
  }

  /** Returns how many columns were new. */
  private int extend(ArrayNode columns) {
    int before = columns.size();
    for (String column : groupColumns) {
      if (column.isBlank()) {
        throw new IllegalArgumentException("a group column needs a name");
      }
      if (columns
          .valueStream()
          .noneMatch(present -> present.asText().equalsIgnoreCase(column.strip()))) {
        columns.add(column.strip());
      }
    }
    return columns.size() - before;
  }

  /**
   * The reconciliation as it ran.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Reconciliation definition(Earlier earlier) {
    if (earlier.definition() == null) {
      throw new IllegalArgumentException(
          "the report has no definition of "
              + earlier.name()
              + "; pass the run's id, with the --ledger or --server that holds it");
    }
    try {
      return DEFINITIONS.readValue(Json.write(earlier.definition()));
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          "the definition of "
              + earlier.name()
              + " is damaged, or from a later tieout; use that version, or run its suite again",
          e);
    }
  }
}
