package dev.tieout.report.nights;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.ledger.Entry;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.Headline;
import dev.tieout.report.nights.SignOff.Latest;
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
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Adds up one reconciliation's entries, in the ledger's order, without keeping them. */
final class TableTally {
  private static final Pattern NUMBER = Pattern.compile("\\d[\\d,.]*");

  private final String name;

  /** By the run's start, since a long run can end after a later one, with older data. */
  private final NavigableMap<Instant, List<Status>> verdicts = new TreeMap<>();

  private final Map<String, Warning> warningsByWording = new LinkedHashMap<>();
  private final SettingsHistory history;
  private @Nullable Latest latest;
  private @Nullable Scope scope;

  TableTally(String name, SettingsHistory history) {
    this.history = history;
    this.name = name;
  }

  void add(long sequence, Entry entry) {
    ReconciliationReport report = entry.report();
    LocalDate night = Period.nightOf(entry.startedAt());
    verdicts.computeIfAbsent(entry.startedAt(), start -> new ArrayList<>(1)).add(report.status());
    Settings settings = Settings.of(entry.definition());
    history.add(entry.startedAt(), settings, report);
    if (latest == null || !entry.startedAt().isBefore(latest.startedAt())) {
      latest =
          new Latest(
              entry.runId(),
              sequence,
              entry.startedAt(),
              report.status(),
              Headline.of(report),
              report.terms().coverage() == null ? null : report.terms().coverage().extent());
      scope = Scopes.of(settings, report);
    }
    for (String text : report.warnings()) {
      warningsByWording.merge(
          NUMBER.matcher(text).replaceAll("#"),
          new Warning(text, 1, night),
          (before, now) -> new Warning(text, before.runs() + 1, night));
    }
  }

  boolean lastPassedBefore(Instant time) {
    Latest last = requireNonNull(latest);
    return last.status().compareTo(Status.MISMATCHED) < 0 && last.startedAt().isBefore(time);
  }

  LocalDate firstNight() {
    return Period.nightOf(verdicts.firstKey());
  }

  SignOff.Table finish(LocalDate since, LocalDate until, LocalDate today, LocalDate unprovenFrom) {
    Map<LocalDate, Outcome> outcomes = outcomes();
    boolean stillToRun = until.equals(today) && !outcomes.containsKey(today);
    List<Stretch> stretches = new ArrayList<>();
    for (LocalDate night : since.datesUntil(stillToRun ? until : until.plusDays(1)).toList()) {
      Outcome outcome =
          night.isBefore(unprovenFrom)
              ? outcomes.getOrDefault(night, Outcome.MISSED)
              : Outcome.UNPROVEN;
      int last = stretches.size() - 1;
      if (last >= 0 && stretches.get(last).outcome() == outcome) {
        stretches.set(last, new Stretch(outcome, stretches.get(last).from(), night));
      } else {
        stretches.add(new Stretch(outcome, night, night));
      }
    }
    return new SignOff.Table(
        name,
        stretches,
        requireNonNull(latest),
        requireNonNull(scope),
        history.changes(),
        history.moves(),
        List.copyOf(warningsByWording.values()));
  }

  private Map<LocalDate, Outcome> outcomes() {
    Map<LocalDate, Outcome> outcomes = new HashMap<>();
    verdicts.forEach(
        (start, statuses) -> {
          LocalDate night = Period.nightOf(start);
          for (Status status : statuses) {
            outcomes.put(night, outcomes.getOrDefault(night, Outcome.MISSED).then(status));
          }
        });
    return outcomes;
  }
}
