package dev.tieout.core.suite;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One comparison, complete in itself: defaults, environment and templates are applied. It travels
 * in messages and ledger entries, so it holds no secret and no setup SQL.
 *
 * @param keyColumns source names; empty where the whole row is the key
 * @param columnMapping source name to target name
 * @param aggregate without measures unless the mode is aggregate or parity
 * @param confirm null where the first read decides
 * @param structure null unless that is the mode
 * @param minRows 0 where any number of source rows will do
 * @param now what the templates for times read; null unless it was given, or a side is files
 * @param warnings what the suite check said of this reconciliation, for the report to repeat
 */
public record Reconciliation(
    String name,
    String title,
    @Nullable String description,
    Mode mode,
    Dataset source,
    Dataset target,
    List<String> keyColumns,
    Map<String, String> columnMapping,
    boolean caseInsensitive,
    HashAlgorithm hashAlgorithm,
    Bisection bisection,
    Threshold rowCountThreshold,
    Aggregate aggregate,
    List<String> partitionColumns,
    boolean countGate,
    ComparisonSettings comparison,
    @Nullable Cutoff cutoff,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Confirm confirm,
    @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Acceptance> accept,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Structure structure,
    long minRows,
    long maxDifferences,
    Reporting reporting,
    ErrorHandling errorHandling,
    Map<String, List<String>> annotations,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Instant now,
    List<String> warnings) {

  public Dataset on(Side side) {
    return side.of(source, target);
  }

  /** The datasets of both sides, with a list's in its place. */
  public Stream<Dataset> datasets() {
    return Stream.concat(source.each().stream(), target.each().stream());
  }

  /** The same in another mode, over other datasets or by another key. */
  public Reconciliation with(Mode otherMode, Both<Dataset> sides, List<String> key) {
    return with(otherMode, sides, key, cutoff, minRows);
  }

  /** The same for some given keys, which no cutoff may hide and which need not be many. */
  public Reconciliation forListedRows() {
    return with(mode, new Both<>(source, target), keyColumns, null, 0);
  }

  private Reconciliation with(
      Mode otherMode,
      Both<Dataset> sides,
      List<String> key,
      @Nullable Cutoff otherCutoff,
      long otherMinRows) {
    return new Reconciliation(
        name,
        title,
        description,
        otherMode,
        sides.source(),
        sides.target(),
        key,
        columnMapping,
        caseInsensitive,
        hashAlgorithm,
        bisection,
        rowCountThreshold,
        aggregate,
        partitionColumns,
        countGate,
        comparison,
        otherCutoff,
        confirm,
        accept,
        structure,
        otherMinRows,
        maxDifferences,
        reporting,
        errorHandling,
        annotations,
        now,
        warnings);
  }
}
