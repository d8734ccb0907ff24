package dev.tieout.core.execution;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.compare.Change;
import dev.tieout.core.compare.Difference;
import dev.tieout.core.compare.WrittenKey;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.suite.Acceptance;
import dev.tieout.core.verdict.RowFinding;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Matches differences with the suite's {@code accept} entries. An entry accepts one row. */
public final class Acceptances {
  private final List<Acceptance> entries;
  private final Map<List<@Nullable String>, List<Integer>> unusedByKey = new HashMap<>();
  private final List<Integer> used = new ArrayList<>();

  Acceptances(Plan plan) {
    this(plan.definition().accept(), requireNonNull(plan.rows()).keys(), plan.day());
  }

  public Acceptances(List<Acceptance> entries, List<ColumnPair> keys, LocalDate day) {
    this.entries = entries;
    for (int index = 0; index < entries.size(); index++) {
      Acceptance entry = entries.get(index);
      List<@Nullable String> key = WrittenKey.comparedText(entry.key(), keys);
      if (key != null && !entry.expiredOn(day)) {
        unusedByKey.computeIfAbsent(key, any -> new ArrayList<>()).add(index);
      }
    }
  }

  /** Hands on each of the difference's rows that an entry accepts, and returns how many. */
  long take(Difference difference, BiConsumer<Difference, String> accepted) {
    long taken = 0;
    Iterator<Integer> candidates = unused(difference).iterator();
    while (taken < difference.count() && candidates.hasNext()) {
      int index = candidates.next();
      if (covers(entries.get(index), difference)) {
        candidates.remove();
        used.add(index);
        accepted.accept(difference.times(1), entries.get(index).reason());
        taken++;
      }
    }
    return taken;
  }

  /** Whether an unused entry lets this column of the row differ. */
  public boolean allows(Difference difference, Change change) {
    return unused(difference).stream().anyMatch(index -> names(entries.get(index), change));
  }

  List<Integer> used() {
    return used;
  }

  private List<Integer> unused(Difference difference) {
    return unusedByKey.isEmpty()
        ? List.of()
        : unusedByKey.getOrDefault(difference.key(), List.of());
  }

  private static boolean covers(Acceptance entry, Difference difference) {
    return difference.kind() == RowFinding.Kind.MODIFIED
        ? difference.changes().stream().allMatch(change -> names(entry, change))
        : entry.columns().isEmpty();
  }

  private static boolean names(Acceptance entry, Change change) {
    return entry.columns().stream().anyMatch(change.column().name()::equalsIgnoreCase);
  }
}
