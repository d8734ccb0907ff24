package dev.tieout.report;

import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.time.Duration;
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

  private static final int DETAILED = 5;
  private static final int WARNINGS = 8;

  private final RunReport run;
  private final boolean everything;
  private final List<Brief> worstFirst;
  private final List<Brief> detailed;

  /** With {@code everything}, nothing that the run report holds is left out for brevity. */
  public TableReport(RunReport run, boolean everything) {
    this.run = run;
    this.everything = everything;
    worstFirst = Brief.worstFirst(run);
    detailed = everything || worstFirst.size() == 1 ? worstFirst : worthDetail(worstFirst);
  }

  /** Whether some reconciliation that differs has only its line in the overview. */
  public boolean leavesOutDifferences() {
    return worstFirst.stream().filter(Brief::differs).count()
        > detailed.stream().filter(Brief::differs).count();
  }

  public String render(boolean colour, List<NextStep> nextSteps) {
    Page page = new Page(colour);
    verdict(page);
    if (worstFirst.size() == 1) {
      new Details(page, run.reconciliations().get(0), everything).print();
    } else {
      overview(page);
      detailed.forEach(brief -> section(page, run.reconciliations().get(brief.position())));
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

  private void overview(Page page) {
    List<Brief> listed = everything || worstFirst.size() <= LISTED ? worstFirst : worthALine();
    page.gap();
    page.table("  ", listed.stream().map(Brief::line).toList(), Set.of());
    Map<Status, Long> shown = tally(listed);
    if (!listed.isEmpty()) {
      tally(worstFirst)
          .forEach((status, all) -> unlisted(page, status, all, shown.getOrDefault(status, 0L)));
    }
  }

  private List<Brief> worthALine() {
    return Stream.of(
            distinctFailures(worstFirst),
            worstFirst.stream().filter(Brief::differs),
            worstFirst.stream().filter(brief -> brief.status() == Status.PASSED && brief.partial()))
        .flatMap(some -> some.limit(LISTED))
        .toList();
  }

  private static void unlisted(Page page, Status status, long all, long shown) {
    if (all > shown) {
      String more = shown > 0 ? " more " : " ";
      page.line(Phrase.faint("  and " + Words.number(all - shown) + more + status.label()));
    }
  }

  private static Map<Status, Long> tally(List<Brief> briefs) {
    Map<Status, Long> counts = new TreeMap<>(Comparator.reverseOrder());
    briefs.forEach(brief -> counts.merge(brief.status(), 1L, Long::sum));
    return counts;
  }

  private void section(Page page, ReconciliationReport report) {
    ReconciliationReport.Heading heading = report.reconciliation();
    boolean titled = heading.title() != null && !heading.title().equals(heading.name());
    page.gap();
    page.line(
        Phrase.strong(heading.name() + "  "),
        Phrase.of(report.status()),
        Phrase.faint(titled ? "  " + heading.title() : ""));
    new Details(page, report, everything).print();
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
    String link =
        parent == null ? "" : ", a " + parent.relation().label() + " of " + parent.runId() + ",";
    page.line(Phrase.faint("Run " + run.runId() + link + took));
    for (NextStep step : nextSteps) {
      page.line(Phrase.plain(step.purpose() + ":"));
      page.line(new Phrase("  " + step.command(), Phrase.Tone.COMMAND));
    }
  }
}
