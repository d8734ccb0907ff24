package dev.tieout.core.suite.reading;

import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Acceptance;
import dev.tieout.core.suite.Aggregate;
import dev.tieout.core.suite.Bisection;
import dev.tieout.core.suite.ComparisonBlock;
import dev.tieout.core.suite.ComparisonSettings;
import dev.tieout.core.suite.Confirm;
import dev.tieout.core.suite.Cutoff;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.ErrorHandling;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Reporting;
import dev.tieout.core.suite.Structure;
import dev.tieout.core.suite.Threshold;
import dev.tieout.core.suite.binding.Binder;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.names.QueriedTables;
import dev.tieout.core.suite.reading.WrittenReconciliation.Disclosure;
import dev.tieout.core.suite.reading.WrittenReconciliation.Drill;
import dev.tieout.core.suite.reading.WrittenReconciliation.RowCount;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the rules that span a reconciliation's keys, and gives it its effective values. */
record ReconciliationCheck(
    WrittenSuite suite,
    WrittenReconciliation written,
    Node node,
    KnownConnections connections,
    Problems problems) {
  private static final int MOST_PARTS = 1024;
  private static final Duration LONGEST_WAIT = Duration.ofDays(1);

  /** {@code warnings} is asked last, when this check has raised its own. */
  Reconciliation resolve(
      String name,
      Map<String, List<String>> suiteAnnotations,
      SuiteOptions options,
      Supplier<List<String>> warnings) {
    new IgnoredKeys(written, node, problems).warn();
    Node key = node.get(node.get("key_column").present() ? "key_column" : "key_columns");
    Names.refuseExactRepeats(written.keyColumns(), key, problems);
    Names.refuseExactRepeats(written.partitionColumns(), node.get("partition_columns"), problems);
    Names.refuseExactRepeats(
        written.columnMapping().values(), node.get("column_mapping"), problems);
    return new Reconciliation(
        name,
        Objects.requireNonNullElse(written.title(), name),
        written.description(),
        written.mode(),
        dataset(written.source(), "source"),
        dataset(written.target(), "target"),
        isStructure() ? List.of() : written.keyColumns(),
        written.columnMapping(),
        written.caseInsensitive(),
        written.hashAlgorithm(),
        bisection(),
        rowCountThreshold(),
        aggregate(),
        written.mode() == Mode.PARITY ? written.partitionColumns() : List.of(),
        written.countGate(),
        comparison(),
        cutoff(),
        confirm(),
        accept(),
        structure(),
        written.minRows(),
        written.maxDifferences(),
        reporting(),
        orDefaults(written.errorHandling(), ErrorHandling.class),
        Names.annotations(
            suiteAnnotations, written.annotations(), node.get("annotations"), problems),
        options.labels().now() != null
                || written.datasets().anyMatch(each -> connections.isFile(each.connection()))
            ? options.now().truncatedTo(ChronoUnit.MILLIS)
            : null,
        warnings.get());
  }

  private boolean isStructure() {
    return written.mode() == Mode.STRUCTURE;
  }

  private Dataset dataset(List<Dataset> given, String side) {
    Node list = node.get(side);
    if (given.size() > (isStructure() ? 1 : MOST_PARTS)) {
      problems.error(
          list.place(),
          isStructure()
              ? "is one schema in mode structure, and no list"
              : "has more than the limit of 1,024 parts");
    }
    List<Dataset> parts = new ArrayList<>();
    for (Dataset part : given) {
      Node own = list.items().isEmpty() ? list : list.items().get(parts.size());
      parts.add(isStructure() ? datasets().schema(part, own) : datasets().resolve(part, own));
    }
    return Dataset.of(parts);
  }

  private @Nullable Structure structure() {
    if (!isStructure()) {
      return null;
    }
    List<Dataset> others =
        suite.reconciliations().values().stream()
            .filter(other -> other.mode() != Mode.STRUCTURE)
            .flatMap(other -> other.source().stream())
            .toList();
    List<String> tables =
        others.stream()
            .filter(other -> other.connection().equals(written.source().get(0).connection()))
            .flatMap(
                other ->
                    Stream.concat(
                        Stream.ofNullable(other.table()),
                        QueriedTables.in(Objects.requireNonNullElse(other.query(), "")).stream()))
            .distinct()
            .toList();
    return new Structure(
        Objects.requireNonNullElse(written.structure(), Structure.Choices.NONE),
        others.isEmpty() ? null : tables);
  }

  private DatasetCheck datasets() {
    return new DatasetCheck(connections, suite.strictTimeReferences(), problems);
  }

  private Bisection bisection() {
    Drill drill = orDefaults(written.bisection(), Drill.class);
    if (drill.strategy() == WrittenReconciliation.Strategy.TIME && drill.timeColumn() == null) {
      problems.error(
          node.get("bisection").get("time_column").place(), "is required with strategy time");
    }
    return drill.bisection();
  }

  private Threshold rowCountThreshold() {
    Threshold threshold = orDefaults(written.rowCount(), RowCount.class).thresholds();
    if (threshold == null || written.mode() != Mode.ROW_COUNT) {
      return Threshold.EXACT;
    }
    new ThresholdCheck(problems).limits(threshold, node.get("row_count").get("thresholds"));
    return threshold;
  }

  private Aggregate aggregate() {
    boolean totalsOnly = written.mode() == Mode.AGGREGATE;
    if (!totalsOnly && written.mode() != Mode.PARITY) {
      return Aggregate.NONE;
    }
    Node block = node.get("aggregate");
    WrittenAggregate aggregate = orDefaults(written.aggregate(), WrittenAggregate.class);
    if (aggregate.measures().isEmpty() && totalsOnly) {
      problems.error(block.get("measures").place(), "is required in aggregate mode");
    } else if (aggregate.measures().isEmpty() && block.present()) {
      problems.warn(block.place(), "is ignored: it has no measures");
    }
    return aggregate.resolve(block, totalsOnly ? written.keyColumns() : List.of(), problems);
  }

  private ComparisonSettings comparison() {
    if (!written.mode().comparesRowValues()) {
      return ComparisonSettings.NONE;
    }
    ComparisonBlock own = Objects.requireNonNullElse(written.comparison(), ComparisonBlock.EMPTY);
    new ThresholdCheck(problems).comparison(own, node.get("comparison"));
    return new ComparisonSettings(
        own, Objects.requireNonNullElse(suite.comparison(), ComparisonBlock.EMPTY));
  }

  private @Nullable Cutoff cutoff() {
    WrittenCutoff cutoff = written.cutoff();
    if (cutoff == null || isStructure()) {
      return null;
    }
    Node block = node.get("cutoff");
    for (Side side : Side.values()) {
      Node query = block.get(side.toString()).get("query");
      List<Dataset> parts = side.of(written.source(), written.target());
      if (query.present() && parts.size() > 1) {
        problems.error(
            query.place(), "needs a side of one dataset; name the watermark's column instead");
      }
      datasets().sql(parts.get(0).connection(), query);
    }
    return cutoff.resolve(block, written.columnMapping(), problems);
  }

  private @Nullable Confirm confirm() {
    Confirm confirm = written.confirm();
    if (confirm == null || confirm.attempts() == 0 || !written.mode().comparesRowValues()) {
      return null;
    }
    if (confirm.after().compareTo(LONGEST_WAIT) > 0) {
      problems.error(node.get("confirm").get("after").place(), "must be at most 1d");
    }
    if (written.keyColumns().isEmpty()) {
      problems.warn(
          node.get("confirm").place(),
          "is ignored: without key_columns, a row that has changed cannot be found again");
      return null;
    }
    return confirm;
  }

  private List<Acceptance> accept() {
    if (!written.mode().comparesRowValues()) {
      return List.of();
    }
    new AcceptanceCheck(written.keyColumns(), problems).check(written.accept(), node.get("accept"));
    return written.accept();
  }

  private Reporting reporting() {
    Disclosure disclosure = orDefaults(written.reporting(), Disclosure.class);
    if (disclosure.reporting().showsValues()) {
      Node block = node.get("reporting");
      if (!disclosure.consentAcknowledged()) {
        problems.error(
            block.get("consent_acknowledged").place(),
            "must be true for the level detailed, which puts row values in reports and the ledger");
      }
      written
          .datasets()
          .forEach(each -> connections.showValues(each.connection(), block.get("level").place()));
    }
    return disclosure.reporting();
  }

  private static <T extends Record> T orDefaults(@Nullable T block, Class<T> type) {
    return block == null ? Binder.defaults(type) : block;
  }
}
