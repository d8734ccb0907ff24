package dev.tieout.report;

import dev.tieout.core.verdict.Explanation;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A run for people: the verdict, the evidence for the worst news, and what to try next. */
public final class TableReport {
  /** With more reconciliations than this, those that passed whole are only counted. */
  private static final int LISTED = 20;

  /** Beside bad news, those that passed whole are named only in a suite as small as this. */
  private static final int SMALL_SUITE = 8;

  private static final int DETAILED = 4;
  private static final int CAUSES = 5;
  private static final int WARNINGS = 8;

  private final RunReport run;
  private final boolean everything;
  private final List<Brief> worstFirst;
  private final List<Cause> shared;

  /** Those of which the shared causes do not tell all. */
  private final List<Brief> untold;

  private final List<Brief> detailed;
  private final Depth depth;

  /** With {@code everything}, nothing that the run report holds is left out for brevity. */
  public TableReport(RunReport run, boolean everything) {
    this.run = run;
    this.everything = everything;
    worstFirst = Brief.worstFirst(run);
    shared =
        everything
            ? List.of()
            : Cause.among(worstFirst).stream()
                .filter(cause -> cause.tables().size() > 1)
                .limit(CAUSES)
                .toList();
    Set<Cause.Place> told =
        shared.stream().flatMap(cause -> cause.places().stream()).collect(Collectors.toSet());
    untold =
        worstFirst.stream()
            .filter(
                brief ->
                    !brief.explained()
                        || !brief.explanations().stream()
                            .allMatch(each -> told.contains(new Cause.Place(brief.name(), each))))
            .toList();
    detailed = everything || worstFirst.size() == 1 ? worstFirst : worthDetail(untold);
    depth =
        everything
            ? Depth.EVERYTHING
            : detailed.size() + shared.size() > 1 ? Depth.GIST : Depth.USUAL;
  }

  /** Whether some reconciliation that differs has less than its usual evidence. */
  public boolean leavesOutDifferences() {
    return worstFirst.stream()
        .anyMatch(brief -> brief.differs() && (depth == Depth.GIST || !detailed.contains(brief)));
  }

  public String render(boolean colour, List<NextStep> nextSteps) {
    Page page = new Page(colour);
    verdict(page);
    if (worstFirst.size() == 1) {
      new Details(page, run.reconciliations().get(0), depth, List.of()).print();
    } else {
      detailed.forEach(brief -> section(page, brief));
      shared.forEach(cause -> cause.print(page));
      overview(page);
      otherWarnings(page);
    }
    footer(page, nextSteps);
    return page.toString();
  }

  private static List<Brief> worthDetail(List<Brief> briefs) {
    return Stream.concat(
            distinctFailures(briefs).limit(DETAILED),
            briefs.stream().filter(Brief::differs).limit(DETAILED))
        .toList();
  }

  /** One error often fails many reconciliations, and is worth reading once. */
  private static Stream<Brief> distinctFailures(List<Brief> briefs) {
    Map<String, Brief> byError = new LinkedHashMap<>();
    briefs.stream()
        .filter(brief -> brief.status() == Status.FAILED)
        .forEach(brief -> byError.putIfAbsent("" + brief.error(), brief));
    return byError.values().stream();
  }

  private void verdict(Page page) {
    Phrase verdict =
        new Phrase(run.status().label().toUpperCase(Locale.ROOT), Phrase.Tone.of(run.status()));
    if (worstFirst.size() == 1 && worstFirst.get(0).status() == run.status()) {
      Brief only = worstFirst.get(0);
      String finding = only.status() == Status.FAILED ? "no verdict" : only.headline();
      page.line(verdict, Phrase.strong("  " + only.name()), Phrase.plain("  " + finding));
      return;
    }
    String tally =
        tally(worstFirst).entrySet().stream()
            .map(count -> Words.number(count.getValue()) + " " + count.getKey().label())
            .collect(Collectors.joining(", "));
    long partial = worstFirst.stream().filter(Brief::partial).count();

    page.line(
        verdict,
        Phrase.strong("  " + run.suite()),
        Phrase.plain("  " + tally + Words.inPart(partial)));
  }

  /** A line for each of the rest. The verdict has counted those that passed whole. */
  private void overview(Page page) {
    List<Brief> rest =
        everything
            ? List.of()
            : untold.stream().filter(brief -> !detailed.contains(brief)).toList();
    boolean few =
        worstFirst.size() <= (detailed.isEmpty() && shared.isEmpty() ? LISTED : SMALL_SUITE);
    List<Brief> listed = few ? rest : worthALine(rest);
    page.gap();
    page.table("  ", listed.stream().map(Brief::line).toList(), Set.of());
    Map<Status, Long> shown = tally(listed);
    tally(rest)
        .forEach(
            (status, all) -> {
              if (shown.containsKey(status) || tally(detailed).containsKey(status)) {
                unlisted(page, status, all - shown.getOrDefault(status, 0L));
              }
            });
  }

  private List<Brief> worthALine(List<Brief> rest) {
    return Stream.of(
            distinctFailures(worstFirst).filter(rest::contains),
            rest.stream().filter(Brief::differs),
            rest.stream().filter(brief -> brief.status() == Status.PASSED && brief.partial()))
        .flatMap(some -> some.limit(LISTED))
        .toList();
  }

  private static void unlisted(Page page, Status status, long count) {
    if (count > 0) {
      page.line(Phrase.faint("  and " + Words.number(count) + " more " + status.label()));
    }
  }

  private static Map<Status, Long> tally(List<Brief> briefs) {
    Map<Status, Long> counts = new TreeMap<>(Comparator.reverseOrder());
    briefs.forEach(brief -> counts.merge(brief.status(), 1L, Long::sum));
    return counts;
  }

  private void section(Page page, Brief brief) {
    ReconciliationReport report = run.reconciliations().get(brief.position());
    String title = report.reconciliation().title();
    page.gap();
    page.line(
        Phrase.of(brief.status()),
        Phrase.strong("  " + brief.name()),
        Phrase.plain(brief.status() == Status.FAILED ? "" : "  " + brief.headline()),
        Phrase.faint(title == null || title.equals(brief.name()) ? "" : "  " + title));
    List<Explanation> told =
        shared.stream()
            .flatMap(cause -> cause.places().stream())
            .filter(place -> place.reconciliation().equals(brief.name()))
            .map(Cause.Place::explanation)
            .toList();
    page.withoutGaps(depth == Depth.GIST, new Details(page, report, depth, told)::print);
  }

  /** A warning can qualify a pass, so it is shown even where nothing else is. */
  private void otherWarnings(Page page) {
    Set<String> shown = new HashSet<>();
    detailed.forEach(report -> shown.add(report.name()));
    Map<String, List<String>> namesByWarning = new LinkedHashMap<>();
    for (Brief report : worstFirst) {
      String name = report.name();
      if (!shown.contains(name)) {
        report
            .warnings()
            .forEach(
                text -> namesByWarning.computeIfAbsent(text, key -> new ArrayList<>()).add(name));
      }
    }
    page.gap();
    namesByWarning.entrySet().stream()
        .limit(WARNINGS)
        .forEach(warning -> warn(page, warning.getValue(), warning.getKey()));
    if (namesByWarning.size() > WARNINGS) {
      String more = Words.count(namesByWarning.size() - WARNINGS, "more warning");
      page.line(Phrase.faint("  and " + more + ", which --verbose lists"));
    }
  }

  private static void warn(Page page, List<String> names, String warning) {
    String others = names.size() > 1 ? " and " + Words.count(names.size() - 1, "other") : "";
    page.note(new Phrase("warning:", Phrase.Tone.CAUTION), names.get(0) + others + ": " + warning);
  }

  private void footer(Page page, List<NextStep> nextSteps) {
    page.gap();
    String took =
        run.finishedAt() == null
            ? " has not ended."
            : " took " + Words.duration(Duration.between(run.startedAt(), run.finishedAt())) + ".";
    Parent parent = run.parent();
    String link = parent == null ? "" : ", " + linkTo(parent) + ",";
    page.line(Phrase.faint("Run " + run.runId() + link + took));
    if (parent != null) {
      run.oldestRead().ifPresent(time -> page.line(Phrase.plain(aboutResumed(time))));
    }
    for (NextStep step : nextSteps) {
      page.line(Phrase.plain(step.purpose() + ":"));
      page.line(new Phrase("  " + step.command(), Phrase.Tone.COMMAND));
    }
  }

  private static String linkTo(Parent parent) {
    return switch (parent.relation()) {
      case RECHECK, DRILL_DEEPER -> "a " + parent.relation().label() + " of " + parent.runId();
      case RECHECK_ROWS -> "a recheck of the rows that differed in " + parent.runId();
      case RESUME -> "which resumes " + parent.runId();
    };
  }

  private String aboutResumed(Instant oldestRead) {
    long carried =
        run.reconciliations().stream()
            .map(report -> report.terms().resumed())
            .filter(resumed -> resumed != null && resumed.whole())
            .count();
    return (carried == 0
            ? "Its"
            : "It carries over " + Words.count(carried, "verdict") + ", and its")
        + " oldest segment was read at "
        + Words.minute(oldestRead)
        + " UTC.";
  }
}
