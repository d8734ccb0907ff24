package dev.tieout.core.suite.reading;

import dev.tieout.core.json.Labelled;
import dev.tieout.core.suite.Acceptance;
import dev.tieout.core.suite.Bisection;
import dev.tieout.core.suite.ComparisonBlock;
import dev.tieout.core.suite.Confirm;
import dev.tieout.core.suite.Cutoff;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.ErrorHandling;
import dev.tieout.core.suite.HashAlgorithm;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Reporting;
import dev.tieout.core.suite.Structure;
import dev.tieout.core.suite.Threshold;
import dev.tieout.core.suite.keys.Key;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A reconciliation as it is written, where a block may be absent or in a short form. */
record WrittenReconciliation(
    @Key("A name for people.") @Nullable String title,
    @Key("What the reconciliation is for.") @Nullable String description,
    @Key(
            value = "The side that is taken to be right, or a list of its parts.",
            required = true,
            bare = true)
        List<Dataset> source,
    @Key(
            value = "The side that should agree with it, or a list of its parts.",
            required = true,
            bare = true)
        List<Dataset> target,
    @Key(value = "The source columns that identify a row.", alias = "key_column")
        List<String> keyColumns,
    @Key(value = "What must agree.", fallback = "row_checksum") Mode mode,
    @Key(
            value = "Target names of the source columns that were renamed.",
            pairs = {"source", "target"})
        Map<String, String> columnMapping,
    @Key(value = "Pair column names whatever their letter case.", fallback = "true")
        boolean caseInsensitive,
    @Key(value = "The row hash.", fallback = "auto") HashAlgorithm hashAlgorithm,
    @Key("How differences are narrowed down to rows.") @Nullable Drill bisection,
    @Key("Settings of row_count mode.") @Nullable RowCount rowCount,
    @Key("The totals of aggregate mode, and of parity's numeric layer.")
        @Nullable WrittenAggregate aggregate,
    @Key("What mode structure leaves out.") Structure.@Nullable Choices structure,
    @Key("Parity counts rows for each value of these columns.") List<String> partitionColumns,
    @Key(value = "In parity, unequal counts skip the other layers.", fallback = "true")
        boolean countGate,
    @Key("How values are compared.") @Nullable ComparisonBlock comparison,
    @Key("Sets {{ window_start }}.") @Nullable Window window,
    @Key("Leaves out rows that are still in flight.") @Nullable WrittenCutoff cutoff,
    @Key("Reads differing rows again, so that a lagging target can catch up.")
        @Nullable Confirm confirm,
    @Key("Known differences that do not fail the run.") List<Acceptance> accept,
    @Key(value = "A source of fewer rows fails.", fallback = "0") long minRows,
    @Key(value = "Stop when more rows than this differ.", fallback = "10000000", min = 1)
        long maxDifferences,
    @Key("How much of the data the report shows.") @Nullable Disclosure reporting,
    @Key("Timeouts and retries.") @Nullable ErrorHandling errorHandling,
    @Key(
            value = "Labels, added to the suite's.",
            pairs = {"name", "values"})
        Map<String, List<String>> annotations,
    @Key(value = "SQL around this reconciliation.", inline = true) WrittenScripts scripts) {

  Stream<Dataset> datasets() {
    return Stream.concat(source.stream(), target.stream());
  }

  record Drill(
      @Key(value = "The shape of the drill.", inline = true) Bisection bisection,
      @Key(value = "Ignored: the key's type decides.", fallback = "auto") Strategy strategy,
      @Key("Ignored.") @Nullable String timeColumn,
      @Key("Ignored.") Cutoff.@Nullable Truncation timeGranularity) {}

  enum Strategy implements Labelled {
    AUTO,
    QUANTILE,
    HASH,
    TIME
  }

  record RowCount(@Key("How far apart the counts may be.") @Nullable Threshold thresholds) {}

  record Disclosure(
      @Key(value = "What is shown.", inline = true) Reporting reporting,
      @Key("Must be true for the level detailed.") boolean consentAcknowledged) {}
}
