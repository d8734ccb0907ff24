package dev.tieout.report.nights;

import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.ledger.Verification;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.Status;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link SignOff} of the entries that a verification finds sound. Reading them in that
 * pass, and through no index, is what ties each figure to the head that the document names.
 */
public final class SignOffTally implements Consumer<StoredEntry> {
  private static final int SUITES_NAMED = 10;

  private final String suite;
  private final Period period;
  private final Map<String, TableTally> tables = new TreeMap<>();
  private final Map<String, Integer> verdictsDueByRun = new HashMap<>();
  private final Set<String> drills = new HashSet<>();
  private final Map<String, SettingsHistory> earlier = new TreeMap<>();
  private final Map<String, Instant> mismatchedDrills = new TreeMap<>();
  private final Set<String> suites = new TreeSet<>();
  private final Set<String> submitters = new TreeSet<>();
  private final Set<String> versions = new TreeSet<>();
  private LocalDate lastSoundNight = LocalDate.MIN;

  public SignOffTally(String suite, Period period) {
    this.suite = suite;
    this.period = period;
  }

  @Override
  public void accept(StoredEntry stored) {
    Entry entry = stored.entry();
    LocalDate night = Period.nightOf(entry.startedAt());
    lastSoundNight = night;
    suites.add(entry.suite());
    boolean drill = isDrill(entry);
    if (!entry.suite().equals(suite) || night.isAfter(period.until())) {
      return;
    }
    String name = entry.report().reconciliation().name();
    if (drill) {
      if (entry.report().status() == Status.MISMATCHED) {
        mismatchedDrills.put(name, entry.startedAt());
      }
      return;
    }
    if (period.since() != null && night.isBefore(period.since())) {
      // The period's first run is held against the last one before it.
      SettingsHistory before = new SettingsHistory();
      before.add(entry.startedAt(), Settings.of(entry.definition()), entry.report());
      earlier.put(name, before);
      return;
    }
    tables
        .computeIfAbsent(
            name,
            key ->
                new TableTally(
                    name,
                    Objects.requireNonNullElseGet(earlier.remove(name), SettingsHistory::new)))
        .add(stored.head().sequence(), entry);
    verdictsDueByRun.put(
        entry.runId(), verdictsDueByRun.getOrDefault(entry.runId(), entry.reconciliations()) - 1);
    submitters.add(entry.submittedBy());
    versions.add(entry.version());
  }

  /**
   * Call once the verification has ended.
   *
   * @throws IllegalArgumentException if the ledger is intact and has never heard of the suite
   */
  public SignOff finish(Verification chain, @Nullable String notedHead, Instant now) {
    if (chain.intact() && !suites.contains(suite)) {
      String known = String.join(", ", suites.stream().limit(SUITES_NAMED).toList());
      throw new IllegalArgumentException(
          "the ledger has no suite '" + suite + (known.isEmpty() ? "'" : "'; it has " + known));
    }
    LocalDate since = Objects.requireNonNullElseGet(period.since(), this::firstNight);
    LocalDate unprovenFrom = unprovenFrom(chain.damage());
    LocalDate today = Period.nightOf(now);
    return new SignOff(
        suite,
        since,
        period.until(),
        now,
        chain,
        notedHead,
        verdictsDueByRun.size(),
        verdictsDueByRun.values().stream().filter(due -> due > 0).count(),
        List.copyOf(submitters),
        List.copyOf(versions),
        tables.values().stream()
            .map(table -> table.finish(since, period.until(), today, unprovenFrom))
            .toList(),
        earlier.keySet().stream().filter(name -> !tables.containsKey(name)).toList(),
        mismatchedDrills.keySet().stream().filter(this::lastPassedBeforeItsDrill).toList());
  }

  private boolean lastPassedBeforeItsDrill(String name) {
    TableTally table = tables.get(name);
    return table != null
        && table.lastPassedBefore(Objects.requireNonNull(mismatchedDrills.get(name)));
  }

  /** A deeper drill, or its recheck, groups differently and can pass where the suite fails. */
  private boolean isDrill(Entry entry) {
    Parent parent = entry.parent();
    if (parent != null
        && (parent.relation() == Parent.Relation.DRILL_DEEPER || drills.contains(parent.runId()))) {
      drills.add(entry.runId());
    }
    return drills.contains(entry.runId());
  }

  private LocalDate firstNight() {
    return tables.values().stream()
        .map(TableTally::firstNight)
        .min(Comparator.naturalOrder())
        .orElse(period.until());
  }

  // The last sound entry's own night may have had further verdicts.
  private LocalDate unprovenFrom(Verification.@Nullable Damage damage) {
    if (damage == null) {
      return LocalDate.MAX;
    }
    return damage.kind() == Verification.Kind.HEAD_NOT_FOUND ? LocalDate.MIN : lastSoundNight;
  }
}
