package dev.tieout.report.html;

import dev.tieout.core.standing.Outcome;
import dev.tieout.core.standing.Period;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.Words;
import dev.tieout.report.nights.SignOff;
import dev.tieout.report.nights.SignOff.Stretch;
import dev.tieout.report.nights.SignOff.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The sign-off report's wording. It must never say more than the entries do.
 *
 * @param ledgerFlag what makes a command read the same ledger; empty for the default one
 */
record SignOffDocument(SignOff signOff, String ledgerFlag) {

  /** The sentence that a reader takes away, and the status whose mark it bears. */
  record Finding(Outcome tone, String text) {}

  record Total(Outcome outcome, long nights) {}

  /** A stretch in a table's strip of nights. Its height tells outcomes apart without colour. */
  record Bar(Outcome outcome, long x, long width, int y, int height) {}

  record Dates(Outcome outcome, long nights, String text) {}

  record Section(int number, Table table, SignOff signOff) {
    private static final int STRIP_HEIGHT = 14;

    public long nights() {
      return Period.nights(signOff.since(), signOff.until());
    }

    public Outcome standing() {
      return table.standing();
    }

    /** With its suite, where the report has several. */
    public String name() {
      return signOff.suite() == null ? table.name() + " in " + table.suite() : table.name();
    }

    public boolean reachedVerdict() {
      return table.latest() != null && table.latest().status().isSettled();
    }

    public List<Bar> bars() {
      return table.nights().stream().map(this::bar).toList();
    }

    public List<Dates> dates() {
      return Arrays.stream(Outcome.values())
          .filter(outcome -> table.count(outcome) > 0)
          .map(outcome -> new Dates(outcome, table.count(outcome), dates(outcome)))
          .toList();
    }

    private String dates(Outcome outcome) {
      return table.nights().stream()
          .filter(stretch -> stretch.outcome() == outcome)
          .map(stretch -> stretch.from() + (stretch.length() > 1 ? " to " + stretch.to() : ""))
          .collect(Collectors.joining(", "));
    }

    private Bar bar(Stretch stretch) {
      int height =
          switch (stretch.outcome()) {
            case MISSED, NEVER_CHECKED, UNPROVEN -> 1;
            case PASSED -> 5;
            case WITHIN_THRESHOLD, CLEARED, REDEFINED -> 9;
            case FAILED, STILL_OPEN, MISMATCHED -> STRIP_HEIGHT;
          };
      long x = Period.nights(signOff.since(), stretch.from()) - 1;
      return new Bar(stretch.outcome(), x, stretch.length(), STRIP_HEIGHT - height, height);
    }
  }

  public long nights() {
    return Period.nights(signOff.since(), signOff.until());
  }

  public boolean endsToday() {
    return signOff.until().equals(Period.nightOf(signOff.writtenAt()));
  }

  /** Worst first. */
  public List<Section> sections() {
    return IntStream.range(0, signOff.tables().size())
        .mapToObj(index -> new Section(index + 1, signOff.tables().get(index), signOff))
        .sorted(Comparator.comparing(Section::standing).reversed())
        .toList();
  }

  /** The outcomes that have a column: always the four that a reader looks for. */
  public List<Total> totals() {
    List<Outcome> always =
        List.of(Outcome.PASSED, Outcome.MISMATCHED, Outcome.FAILED, Outcome.MISSED);
    return Arrays.stream(Outcome.values())
        .map(outcome -> new Total(outcome, total(outcome)))
        .filter(total -> total.nights() > 0 || always.contains(total.outcome()))
        .toList();
  }

  public Finding finding() {
    int tables = signOff.tables().size();
    if (signOff.chain().onlyLacksTheHead()) {
      return new Finding(
          Outcome.MISMATCHED,
          "The ledger lacks the head that was given. Check it for a typing error, and do not sign on this report.");
    }
    if (!signOff.chain().intact()) {
      return new Finding(Outcome.MISMATCHED, "The ledger is damaged. Do not sign on this report.");
    }
    if (signOff.runs() == 0
        && signOff.tables().stream().allMatch(table -> table.open().isEmpty())) {
      return new Finding(
          Outcome.MISSED,
          "The ledger has no run of this "
              + (signOff.table() == null ? "suite" : "table")
              + " in this period.");
    }
    if (!signOff.mismatchedInLaterDrill().isEmpty()) {
      return new Finding(
          Outcome.MISMATCHED,
          "A drill after the last run found a mismatch in "
              + String.join(", ", signOff.mismatchedInLaterDrill())
              + ". Run the suite again before signing.");
    }
    String all = tables == 1 ? "The table" : "All " + Words.count(tables, "table");
    if (totals().stream().allMatch(sum -> sum.outcome() == Outcome.PASSED || sum.nights() == 0)) {
      return signOff.incompleteRuns() == 0
          ? new Finding(Outcome.PASSED, all + " passed on every night.")
          : new Finding(Outcome.FAILED, "Every verdict is a pass, but not every run was finished.");
    }
    List<Section> sections = sections();
    Outcome worst = sections.get(0).standing();
    long passed =
        sections.stream()
            .filter(each -> each.standing() == Outcome.PASSED || isClearedByAPass(each))
            .count();
    String who =
        passed == tables ? all : Words.number(passed) + " of " + Words.count(tables, "table");
    return new Finding(
        worst == Outcome.PASSED ? Outcome.CLEARED : worst,
        who + " ended the period with a pass. Not every night passed.");
  }

  /** What a reader must know before relying on the finding. */
  public List<String> qualifications() {
    List<String> all = new ArrayList<>();
    qualify(all, "never checked", table -> table.latest() == null);
    qualify(all, "with an open mismatch or failure", table -> !table.open().isEmpty());
    qualify(
        all,
        "redefined while mismatched or failed, and never shown to be mended",
        table -> !table.redefinitions().isEmpty());
    qualifyScope(
        all, "compared by counts, totals or structure only", scope -> !scope.comparesValues());
    qualifyScope(
        all,
        "with a filter, query, cutoff, row policy, as_of or excluded columns",
        scope -> scope.leftOut().size() > (scope.comparesValues() ? 0 : 1));
    qualifyScope(
        all,
        "with tolerances, comparison settings or accepted differences",
        scope -> !scope.accepted().isEmpty());
    qualify(all, "whose definition changed", table -> !table.changes().isEmpty());
    qualify(all, "whose bounds moved from run to run", table -> !table.moves().isEmpty());
    qualify(all, "with warnings", table -> !table.warnings().isEmpty());
    if (signOff.incompleteRuns() > 0) {
      all.add(
          Words.count(signOff.incompleteRuns(), "run")
              + " with verdicts for only some tables: killed, or still going");
    }
    if (signOff.drillsLeftOut() > 0) {
      all.add(
          Words.count(signOff.drillsLeftOut(), "drill")
              + " left out, since a drill asks other questions than its suite");
    }
    if (!signOff.checkedOnlyEarlier().isEmpty()) {
      all.add(
          Words.count(signOff.checkedOnlyEarlier().size(), "more table")
              + " checked before this period and never in it: "
              + String.join(", ", signOff.checkedOnlyEarlier()));
    }
    return all;
  }

  private static boolean isClearedByAPass(Section section) {
    return section.standing() == Outcome.CLEARED
        && section.table().latest() != null
        && section.table().latest().status() == Status.PASSED;
  }

  private long total(Outcome outcome) {
    return signOff.tables().stream().mapToLong(table -> table.count(outcome)).sum();
  }

  private void qualifyScope(List<String> all, String text, Predicate<SignOff.Scope> applies) {
    qualify(all, text, table -> table.scope() != null && applies.test(table.scope()));
  }

  private void qualify(List<String> all, String text, Predicate<Table> applies) {
    long tables = signOff.tables().stream().filter(applies).count();
    if (tables > 0) {
      all.add(Words.count(tables, "table") + " " + text);
    }
  }
}
