package dev.tieout.report.nights;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.Head;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.ledger.RepairEntry;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.ledger.Verification;
import dev.tieout.core.standing.Check;
import dev.tieout.core.standing.Period;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.Status;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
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

  private final Subject subject;
  private final Period period;
  private final Map<String, Map<String, TableTally>> tablesBySuite = new TreeMap<>();
  private final Map<String, Integer> verdictsDueByRun = new HashMap<>();
  private final Set<String> runs = new HashSet<>();
  private final Set<String> drills = new HashSet<>();
  private final Set<String> drillsLeftOut = new HashSet<>();
  private final Map<List<String>, Instant> mismatchedDrills = new LinkedHashMap<>();
  private final Set<String> suites = new TreeSet<>();
  private final Set<String> submitters = new TreeSet<>();
  private final Set<String> versions = new TreeSet<>();
  private final List<RepairEntry.Line> repairs = new ArrayList<>();
  private Set<String> namedBySuite = Set.of();
  private Instant namedAt = Instant.MIN;
  private LocalDate lastSoundNight = LocalDate.MIN;

  public SignOffTally(Subject subject, Period period) {
    this.subject = subject;
    this.period = period;
  }

  /** The reconciliations that the suite named at some time. The latest such list counts. */
  public void names(List<String> names, Instant at) {
    if (subject.suite() != null && subject.table() == null) {
      suites.add(subject.suite());
      if (!at.isBefore(namedAt) && !Period.nightOf(at).isAfter(period.until())) {
        namedBySuite = Set.copyOf(names);
        namedAt = at;
      }
    }
  }

  @Override
  public void accept(StoredEntry stored) {
    stored
        .repair()
        .ifPresentOrElse(repair -> addRepair(stored.head(), repair), () -> addVerdict(stored));
  }

  private void addRepair(Head place, RepairEntry repair) {
    repairs.addAll(
        repair.lines(
            place,
            LedgerQuery.parse(
                null,
                subject.suite(),
                null,
                subject.table(),
                null,
                Objects.toString(period.since(), null),
                period.until().toString())));
  }

  private void addVerdict(StoredEntry stored) {
    Entry entry = stored.entry();
    LocalDate night = Period.nightOf(entry.startedAt());
    lastSoundNight = night;
    suites.add(entry.suite());
    boolean drill = isDrill(entry);
    if (!subject.hasSuiteOf(entry) || night.isAfter(period.until())) {
      return;
    }
    boolean inPeriod = period.since() == null || !night.isBefore(period.since());
    boolean wanted = subject.hasTableOf(stored.head(), entry);
    if (!drill) {
      verdictsDueByRun.put(
          entry.runId(), verdictsDueByRun.getOrDefault(entry.runId(), entry.reconciliations()) - 1);
      Parent parent = entry.parent();
      if (parent != null && parent.relation() == Parent.Relation.RESUME) {
        verdictsDueByRun.remove(parent.runId());
      }
      if (entry.tellsOfTable()) {
        addCheck(stored.head().sequence(), entry, wanted, inPeriod);
      }
    } else if (wanted && inPeriod) {
      drillsLeftOut.add(entry.runId());
      if (entry.report().status() == Status.MISMATCHED) {
        mismatchedDrills.put(
            List.of(entry.suite(), entry.report().reconciliation().name()), entry.startedAt());
      }
    }
  }

  /**
   * Call once the verification has ended.
   *
   * @throws IllegalArgumentException if the ledger is intact and has never heard of the suite
   */
  public SignOff finish(Verification chain, @Nullable String notedHead, Instant now) {
    String suite = subject.suite();
    if (chain.intact() && suite != null && !suites.contains(suite)) {
      String known = String.join(", ", suites.stream().limit(SUITES_NAMED).toList());
      throw new IllegalArgumentException(
          "the ledger has no suite '" + suite + (known.isEmpty() ? "'" : "'; it has " + known));
    }
    namedBySuite.forEach(name -> tally(requireNonNull(suite), name));
    List<TableTally> tallies =
        tablesBySuite.values().stream().flatMap(tables -> tables.values().stream()).toList();
    LocalDate since =
        Objects.requireNonNullElseGet(
            period.since(),
            () ->
                tallies.stream()
                    .map(TableTally::firstNight)
                    .filter(Objects::nonNull)
                    .min(Comparator.naturalOrder())
                    .orElse(period.until()));
    List<SignOff.Table> tables = new ArrayList<>();
    List<String> onlyEarlier = new ArrayList<>();
    for (TableTally tally : tallies) {
      SignOff.Table table =
          tally.finish(since, period.until(), Period.nightOf(now), unprovenFrom(chain));
      if (tally.firstNight() != null
          || namedBySuite.contains(table.name())
          || !table.open().isEmpty()
          || !table.redefinitions().isEmpty()) {
        tables.add(table);
      } else {
        onlyEarlier.add(table.name());
      }
    }
    return new SignOff(
        suite,
        subject.table(),
        since,
        period.until(),
        now,
        chain,
        notedHead,
        runs.size(),
        runs.stream().filter(run -> verdictsDueByRun.getOrDefault(run, 0) > 0).count(),
        drillsLeftOut.size(),
        List.copyOf(submitters),
        List.copyOf(versions),
        tables,
        onlyEarlier,
        mismatchedInLaterDrill(),
        repairs);
  }

  private void addCheck(long sequence, Entry entry, boolean wanted, boolean inPeriod) {
    String name = entry.report().reconciliation().name();
    Map<String, TableTally> known = tablesBySuite.getOrDefault(entry.suite(), Map.of());
    List<String> names = entry.edition() == null ? null : entry.edition().names();
    if (names != null) {
      names(names, entry.startedAt());
      Check without = Check.of(sequence, entry).withoutTheTable();
      Set<String> dropped = new HashSet<>(known.keySet());
      names.forEach(dropped::remove);
      dropped.forEach(each -> tally(entry.suite(), each).addBystander(without));
    }
    if (wanted) {
      tally(entry.suite(), name).add(sequence, entry, inPeriod);
    } else if (known.containsKey(name)) {
      Check check = Check.of(sequence, entry);
      if (check.showsTheSuite()) {
        tally(entry.suite(), name).addBystander(check.elsewhere());
      }
    }
    if (wanted && inPeriod) {
      runs.add(entry.runId());
      submitters.add(entry.submittedBy());
      versions.add(entry.version());
    }
  }

  private TableTally tally(String suite, String name) {
    return tablesBySuite
        .computeIfAbsent(suite, first -> new TreeMap<>())
        .computeIfAbsent(name, first -> new TableTally(suite, name));
  }

  private List<String> mismatchedInLaterDrill() {
    return mismatchedDrills.entrySet().stream()
        .filter(
            drill ->
                tally(drill.getKey().get(0), drill.getKey().get(1))
                    .lastPassedBefore(drill.getValue()))
        .map(drill -> drill.getKey().get(1))
        .sorted()
        .toList();
  }

  /** The first release's entries do not say that the run which they recheck was a drill. */
  private boolean isDrill(Entry entry) {
    Parent parent = entry.parent();
    if (parent != null && (parent.drills() || drills.contains(parent.runId()))) {
      drills.add(entry.runId());
    }
    return drills.contains(entry.runId());
  }

  // The last sound entry's own night may have had further verdicts.
  private LocalDate unprovenFrom(Verification chain) {
    return chain.intact()
        ? LocalDate.MAX
        : chain.onlyLacksTheHead() ? LocalDate.MIN : lastSoundNight;
  }
}
