package dev.tieout.report.nights;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.tieout.core.ledger.Entry;
import dev.tieout.core.standing.Check;
import dev.tieout.core.standing.Outcome;
import dev.tieout.core.standing.Period;
import dev.tieout.core.standing.Reach;
import dev.tieout.core.standing.Settings;
import dev.tieout.core.standing.Standing;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.Headline;
import dev.tieout.report.nights.SignOff.Latest;
import dev.tieout.report.nights.SignOff.Redefinition;
import dev.tieout.report.nights.SignOff.Scope;
import dev.tieout.report.nights.SignOff.Stretch;
import dev.tieout.report.nights.SignOff.Warning;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Adds up one reconciliation's entries, in the ledger's order, and keeps only their checks. */
final class TableTally {
  private static final Pattern NUMBER = Pattern.compile("\\d[\\d,.]*");

  private final String suite;
  private final String name;
  private final List<Check> checks = new ArrayList<>();
  private final Map<Reach, Reach> reaches = new HashMap<>();
  private final Map<String, Warning> warningsByWording = new LinkedHashMap<>();
  private SettingsHistory history = new SettingsHistory();
  private @Nullable LocalDate firstNight;
  private @Nullable Latest latest;
  private @Nullable Scope scope;

  TableTally(String suite, String name) {
    this.suite = suite;
    this.name = name;
  }

  /** An entry before the period still counts for what is open in it. */
  void add(long sequence, Entry entry, boolean inPeriod) {
    ReconciliationReport report = entry.report();
    Settings settings = Settings.of(entry.definition());
    checks.add(Check.of(sequence, entry, settings).sharing(reaches));
    if (latest == null || !entry.startedAt().isBefore(latest.startedAt())) {
      Coverage coverage = report.terms().coverage();
      latest =
          new Latest(
              entry.runId(),
              sequence,
              entry.startedAt(),
              report.status(),
              Headline.of(report),
              coverage == null ? null : coverage.extent(),
              report.structure().listed());
      scope = Scopes.of(settings, report);
    }
    if (inPeriod) {
      history.add(entry.startedAt(), settings, report);
      LocalDate night = Period.nightOf(entry.startedAt());
      firstNight = firstNight == null || night.isBefore(firstNight) ? night : firstNight;
      addWarnings(report.warnings(), night);
    } else if (firstNight == null) {
      // The period's first run is held against the last one before it.
      history = new SettingsHistory();
      history.add(entry.startedAt(), settings, report);
    }
  }

  /** A run of the suite that was not about this table, and may show that the suite has left it. */
  void addBystander(Check check) {
    checks.add(check.sharing(reaches));
  }

  boolean lastPassedBefore(Instant time) {
    return latest != null
        && latest.status().compareTo(Status.MISMATCHED) < 0
        && latest.startedAt().isBefore(time);
  }

  /** Null if it had no run in the period. */
  @Nullable LocalDate firstNight() {
    return firstNight;
  }

  SignOff.Table finish(LocalDate since, LocalDate until, LocalDate today, LocalDate unprovenFrom) {
    Standing standing = Standing.of(checks);
    Map<LocalDate, Outcome> outcomes =
        standing.nights().stream().collect(toMap(Standing.Night::night, Standing.Night::outcome));
    Outcome withoutRun = checks.isEmpty() ? Outcome.NEVER_CHECKED : Outcome.MISSED;
    boolean stillToRun =
        until.equals(today) && since.isBefore(today) && !outcomes.containsKey(today);
    List<Stretch> stretches = new ArrayList<>();
    for (LocalDate night : since.datesUntil(stillToRun ? until : until.plusDays(1)).toList()) {
      Outcome outcome =
          night.isBefore(unprovenFrom)
              ? outcomes.getOrDefault(night, withoutRun)
              : Outcome.UNPROVEN;
      int last = stretches.size() - 1;
      if (last >= 0 && stretches.get(last).outcome() == outcome) {
        stretches.set(last, new Stretch(outcome, stretches.get(last).from(), night));
      } else {
        stretches.add(new Stretch(outcome, night, night));
      }
    }
    Outcome lastNight = stretches.get(stretches.size() - 1).outcome();
    return new SignOff.Table(
        suite,
        name,
        standing.open().isEmpty() || lastNight == Outcome.UNPROVEN ? lastNight : standing.on(until),
        standing.open(),
        redefinitions(standing, since),
        stretches,
        latest,
        scope,
        history.changes(),
        history.moves(),
        List.copyOf(warningsByWording.values()));
  }

  private void addWarnings(List<String> warnings, LocalDate night) {
    for (String text : warnings) {
      warningsByWording.merge(
          NUMBER.matcher(text).replaceAll("#"),
          new Warning(text, 1, night),
          (before, now) -> new Warning(text, before.runs() + 1, night));
    }
  }

  private static List<Redefinition> redefinitions(Standing standing, LocalDate since) {
    return standing.endings().stream()
        .filter(
            ending ->
                ending.how() == Outcome.REDEFINED
                    && !Period.nightOf(ending.by().startedAt()).isBefore(since))
        .map(
            ending ->
                new Redefinition(
                    ending.by().startedAt(),
                    requireNonNull(ending.change()),
                    ending.trouble().runId(),
                    ending.trouble().startedAt()))
        .toList();
  }
}
