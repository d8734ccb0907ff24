package dev.tieout.report.nights;

import dev.tieout.core.standing.Settings;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.report.nights.SignOff.Change;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * When one reconciliation's definition changed. The ledger holds definitions with their variables
 * filled in, so a window differs every night: such steps in a row are folded into one move.
 */
final class SettingsHistory {
  private static final Pattern MAY_HOLD_BOUNDS =
      Pattern.compile(
          "(source|target)\\.(where|query|table|as_of)|cutoff\\..*query|title|description");

  private final List<Change> all = new ArrayList<>();
  private final Map<String, Integer> openMoves = new HashMap<>();
  private final Map<String, Instant> changedAt = new HashMap<>();
  private final Map<String, List<String>> observed = new HashMap<>();
  private Map<String, List<String>> previous = Map.of();
  private @Nullable Instant firstStart;

  void add(Instant start, Settings definition, ReconciliationReport report) {
    Map<String, List<String>> current = new LinkedHashMap<>(definition.values());
    Set<String> names = new TreeSet<>(current.keySet());
    names.addAll(previous.keySet());
    if (firstStart == null) {
      firstStart = start;
    } else {
      for (String name : names) {
        Duration unchangedFor = Duration.between(changedAt.getOrDefault(name, firstStart), start);
        compare(name, previous, current, start, unchangedFor);
      }
    }
    previous = current;
    // The same definition means something else once a connection or a table has changed.
    observe("source database", report.source().address(), start);
    observe("target database", report.target().address(), start);
    observe("compared columns", String.join(", ", report.reconciliation().columns()), start);
  }

  List<Change> changes() {
    return all.stream().filter(change -> change.times() == 1).toList();
  }

  List<Change> moves() {
    return all.stream().filter(change -> change.times() > 1).toList();
  }

  /** A run that failed may have observed nothing. */
  private void observe(String name, @Nullable String value, Instant start) {
    if (value != null && !value.isEmpty()) {
      if (observed.containsKey(name)) {
        compare(name, observed, Map.of(name, List.of(value)), start, Duration.ZERO);
      }
      observed.put(name, List.of(value));
    }
  }

  private void compare(
      String name,
      Map<String, List<String>> older,
      Map<String, List<String>> newer,
      Instant start,
      Duration unchangedFor) {
    List<String> was = older.getOrDefault(name, List.of());
    List<String> is = newer.getOrDefault(name, List.of());
    if (was.equals(is)) {
      return;
    }
    String before = without(was, is);
    String after = without(is, was);
    if (before.isEmpty() && after.isEmpty()) {
      before = String.join("\n", was);
      after = String.join("\n", is);
    }
    changedAt.put(name, start);
    boolean step =
        MAY_HOLD_BOUNDS.matcher(name).matches() && Bounds.advanced(before, after, unchangedFor);
    Integer open = step ? openMoves.putIfAbsent(name, all.size()) : openMoves.remove(name);
    if (step && open != null) {
      Change move = all.get(open);
      all.set(open, new Change(name, move.first(), start, move.times() + 1, move.before(), after));
    } else {
      all.add(new Change(name, start, start, 1, before, after));
    }
  }

  private static String without(List<String> lines, List<String> others) {
    Set<String> common = new HashSet<>(others);
    return lines.stream().filter(line -> !common.contains(line)).collect(Collectors.joining("\n"));
  }
}
