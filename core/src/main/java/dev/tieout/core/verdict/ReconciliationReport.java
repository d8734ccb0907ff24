package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verdict on one pair of datasets, with its evidence. In JSON, its parts are one object. */
public record ReconciliationReport(
    Heading reconciliation,
    Status status,
    @Nullable String error,
    List<String> warnings,
    SideReport source,
    SideReport target,
    @JsonUnwrapped Terms terms,
    // Named apart, or Jackson would take the member "rows" for the whole part.
    @JsonUnwrapped @JsonProperty("row_evidence") RowEvidence rows,
    @JsonUnwrapped TotalsEvidence totals,
    @JsonUnwrapped @JsonProperty("structure_evidence") StructureEvidence structure) {

  /**
   * What the verdict covers, and how it was reached.
   *
   * @param coverage null without a verdict, and in a report that was stored without it
   * @param resumed null unless an earlier run read some of the rows
   */
  public record Terms(
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Coverage coverage,
      @Nullable Strategy strategy,
      Normalization normalization,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Cutoff cutoff,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Resumed resumed) {}

  /**
   * What a verdict took over from the run that its own run resumes.
   *
   * @param oldestReadAt no row was read before this
   * @param whole whether the verdict itself was reached then
   */
  public record Resumed(
      Instant oldestReadAt, @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean whole) {}

  /**
   * The rows that differ.
   *
   * @param summary null where rows were not located: totals, {@code --no-drill}, a failure
   * @param columnDifferences modified rows by column, the most first
   * @param sql null unless some differing rows or groups are named
   */
  public record RowEvidence(
      @Nullable Summary summary,
      List<ColumnDifference> columnDifferences,
      @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
          List<Explanation> explanations,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Sql sql,
      @JsonProperty("rows") List<RowFinding> sample,
      @JsonProperty("rows_truncated") boolean truncated,
      List<SegmentNode> segments) {
    public static RowEvidence unlocated(@Nullable Sql ofGroups) {
      return new RowEvidence(null, List.of(), List.of(), ofGroups, List.of(), false, List.of());
    }
  }

  /** The groups that differ, how many each level compared, and the layers of a parity check. */
  public record TotalsEvidence(
      List<GroupFinding> groups, List<GroupLevel> levels, List<Layer> layers) {}

  /** The first findings of mode structure, the worst first. Both parts are null in other modes. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record StructureEvidence(
      @JsonProperty("structure") @Nullable List<StructureFinding> findings,
      @JsonProperty("structure_summary") StructureFinding.@Nullable Tally tally) {
    public static final StructureEvidence NONE = new StructureEvidence(null, null);

    public List<StructureFinding> listed() {
      return findings == null ? List.of() : findings;
    }
  }

  /** Whether rows or groups differ that the reporting level does not let it name. */
  public boolean hidesKeys() {
    return status == Status.MISMATCHED
        && reconciliation.level().equals("count_only")
        && structure.tally == null;
  }

  public boolean comparedInPart() {
    return terms.coverage != null && !terms.coverage.extent().whole();
  }

  public ReconciliationReport withWarnings(List<String> more) {
    return with(status, error, Stream.concat(warnings.stream(), more.stream()).toList(), terms);
  }

  /** Whether only the keys that differed in an earlier run were read. */
  public boolean coversListedRows() {
    return terms.coverage != null && terms.coverage.rows() == Coverage.Rows.LISTED;
  }

  public ReconciliationReport with(Resumed resumed) {
    return with(
        status,
        error,
        warnings,
        new Terms(terms.coverage, terms.strategy, terms.normalization, terms.cutoff, resumed));
  }

  /** The same evidence, for a verdict that cannot stand. */
  public ReconciliationReport asFailed(String why) {
    return with(Status.FAILED, why, warnings, terms);
  }

  private ReconciliationReport with(
      Status newStatus, @Nullable String newError, List<String> newWarnings, Terms newTerms) {
    return new ReconciliationReport(
        reconciliation,
        newStatus,
        newError,
        newWarnings,
        source,
        target,
        newTerms,
        rows,
        totals,
        structure);
  }

  /** Null where the run may not have reached the step that the strategy is for. */
  public @Nullable Strategy strategyUsed() {
    boolean countsFirst = Set.of("row_count", "parity").contains(reconciliation.mode());
    return status == Status.FAILED || (countsFirst && rows.summary == null) ? null : terms.strategy;
  }

  /**
   * What was compared.
   *
   * @param mode as the suite file spells it
   * @param level the reporting level, as the suite file spells it
   * @param rowDigests whether rows have no key and may not be shown, so that a digest names each
   */
  public record Heading(
      String name,
      @Nullable String title,
      String mode,
      String level,
      List<String> keyColumns,
      List<String> columns,
      Map<String, List<String>> annotations,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean rowDigests) {}

  /**
   * How the rows were compared, and why.
   *
   * @param method {@code checksum}, {@code stream} or {@code totals}
   * @param hash null unless the method is {@code checksum}
   */
  public record Strategy(String method, @Nullable String hash, String reason) {}

  /**
   * The precision at which values were compared.
   *
   * @param coarsened the columns compared less finely than a side holds them
   */
  public record Normalization(
      List<NumericColumn> numericColumns,
      @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
          List<Coarsened> coarsened) {}

  /** A column, and in words how finely it was compared. */
  public record Coarsened(String column, String compared) {}

  /** Has one of {@code decimalPlaces}, {@code significantDigits} and {@code exact}. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record NumericColumn(
      String column,
      @Nullable Integer decimalPlaces,
      @Nullable Integer significantDigits,
      @Nullable Boolean exact,
      @Nullable Boolean configured) {}

  /** The watermark is null where the reporting level hides values. */
  public record Cutoff(
      @Nullable String watermark,
      long sourceExcluded,
      long targetExcluded,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean beyondMaxLag) {}

  /** How many modified rows differ in a column, and how many of them only by lost digits. */
  public record ColumnDifference(
      String column, long rows, @JsonInclude(JsonInclude.Include.NON_DEFAULT) long lostDigits) {}

  /**
   * A query for each side that shows the first differing rows, or else those of the first differing
   * groups.
   *
   * @param keys how many keys the queries ask for
   */
  public record Sql(String source, String target, int keys) {}

  /** One layer of a parity check: {@code count}, {@code numeric} or {@code hash}. */
  public record Layer(String layer, Status status) {}
}
