package dev.tieout.core.conclusion;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tieout.core.compare.WrittenKey;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.Precision;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.suite.Acceptance;
import dev.tieout.core.tree.Branching;
import dev.tieout.core.tree.Confirmation;
import dev.tieout.core.verdict.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The warnings about precision, {@code confirm} and {@code accept}. */
record Caveats(Plan plan, Evidence evidence) {
  /** The entries of each sort that get a warning of their own. */
  private static final int ENTRIES_NAMED = 10;

  List<String> warnings() {
    List<String> warnings = aboutPrecision();
    Summary summary = evidence.summary;
    if (plan.definition().confirm() != null
        && !evidence.confirming
        && summary.differences() > Confirmation.MAX_ROWS) {
      warnings.add(
          "more than "
              + Confirmation.MAX_ROWS
              + " rows differ, so confirm read none again; a cutoff leaves out rows in flight");
    }
    if (summary.unsettled() > 0) {
      warnings.add(
          (summary.unsettled() == 1 ? "1 row is" : summary.unsettled() + " rows are")
              + " unsettled: the source changed between all attempts, and the target never"
              + " agreed with it");
    }
    List<Acceptance> entries = plan.definition().accept();
    warnings.addAll(about(index -> entries.get(index).expiredOn(plan.day()), "expired"));
    boolean allRowsSeen =
        evidence.rowCounts != null
            && !plan.listsRows()
            && summary.differences() <= Branching.differenceLimit(plan);
    if (allRowsSeen) {
      Set<Integer> used = evidence.usedEntries;
      warnings.addAll(
          about(
              index -> !used.contains(index) && !entries.get(index).expiredOn(plan.day()),
              "unused"));
    }
    return warnings;
  }

  /** A column in which nothing differs and nothing was lost needs no word. */
  private List<String> aboutPrecision() {
    List<String> warnings = new ArrayList<>(evidence.remarks);
    for (ColumnPair column : plan.rows() == null ? List.<ColumnPair>of() : plan.rows().columns()) {
      Long lost = evidence.lostDigits.get(column.name());
      if (lost != null) {
        warnings.add(Precision.loss(column, lost));
      } else if (evidence.causes.concern(column)) {
        Precision.remark(column)
            .filter(text -> !plan.warnings().contains(text))
            .ifPresent(warnings::add);
      }
    }
    return warnings;
  }

  private List<String> about(IntPredicate concerned, String state) {
    int[] indexes =
        IntStream.range(0, plan.definition().accept().size()).filter(concerned).toArray();
    List<String> warnings = new ArrayList<>();
    Arrays.stream(indexes).limit(ENTRIES_NAMED).mapToObj(this::about).forEach(warnings::add);
    if (indexes.length > ENTRIES_NAMED) {
      warnings.add((indexes.length - ENTRIES_NAMED) + " more entries of accept are " + state);
    }
    return warnings;
  }

  private String about(int index) {
    Acceptance entry = plan.definition().accept().get(index);
    String name = "accept entry " + (index + 1) + " (" + entry.reason() + ")";
    return entry.expiredOn(plan.day())
        ? name + " expired on " + entry.expires()
        : name + " is unused: " + whyUnused(entry);
  }

  private String whyUnused(Acceptance entry) {
    RowLayout layout = requireNonNull(plan.rows());
    if (entry.key().isEmpty()) {
      return "under count_only the ledger keeps no key, so use run to apply it";
    }
    if (WrittenKey.comparedText(entry.key(), layout.keys()) == null) {
      return "it needs a value for each of "
          + layout.keys().stream().map(ColumnPair::name).collect(joining(", "));
    }
    if (entry.columns().isEmpty()) {
      return "its row is not missing from one side; for a modified row, list its columns";
    }
    for (String name : entry.columns()) {
      if (layout.columns().stream().noneMatch(column -> column.name().equalsIgnoreCase(name))) {
        return "no column " + name + " is compared";
      }
    }
    return "its row does not differ in just " + String.join(", ", entry.columns());
  }
}
