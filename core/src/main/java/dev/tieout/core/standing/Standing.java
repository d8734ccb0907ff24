package dev.tieout.core.standing;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.standing.Check.Kind;
import dev.tieout.core.suite.edition.Aspect;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.Status;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The one rule for a table's state, which the grid, the list of suites, the alerts and the sign-off
 * report all ask. A mismatch is open until a run that started later passes and covers it, or until
 * the suite itself is edited so that it no longer could.
 */
public final class Standing {
  private static final Comparator<Check> WORST_FIRST =
      Comparator.comparing((Check trouble) -> trouble.status() == Status.MISMATCHED)
          .thenComparingLong(trouble -> requireNonNullElse(trouble.differences(), 0L))
          .thenComparing(Check.IN_ORDER)
          .reversed();

  /**
   * How a mismatch or a failure ended.
   *
   * @param how null where a later trouble took its place
   * @param change what was edited, if it was redefined
   */
  public record Ending(Check trouble, Check by, @Nullable Outcome how, @Nullable String change) {}

  /**
   * A table's night, or one of its open troubles.
   *
   * @param runId the run that the outcome rests on
   * @param differences the differing rows that this run located
   * @param coverage of that run, if its entry says
   */
  public record Night(
      LocalDate night,
      Outcome outcome,
      String runId,
      @Nullable Long differences,
      Coverage.@Nullable Extent coverage) {
    static Night of(LocalDate night, Outcome outcome, Check shown) {
      return new Night(night, outcome, shown.runId(), shown.differences(), shown.coverage());
    }
  }

  private final List<Check> open = new ArrayList<>();
  private final List<Check> lastOfEachFile = new ArrayList<>();
  private final List<Ending> endings = new ArrayList<>();
  private final NavigableMap<LocalDate, Night> nights = new TreeMap<>();
  private Outcome tonight = Outcome.PASSED;
  private boolean cancelled;

  private Standing() {}

  public static Standing of(Collection<Check> checks) {
    return resumed(List.of(), List.of(), checks);
  }

  /**
   * The same as over all of a table's checks, but for the nights and endings before these.
   *
   * @param open the troubles that were open before them
   * @param suites for each file, the last check before them that {@linkplain Check#showsTheSuite
   *     shows the suite}
   */
  public static Standing resumed(
      Collection<Check> open, Collection<Check> suites, Collection<Check> checks) {
    Standing standing = new Standing();
    standing.open.addAll(open);
    suites.stream().sorted(Check.IN_ORDER).forEach(standing.lastOfEachFile::add);
    checks.stream().sorted(Check.IN_ORDER).forEach(standing::add);
    return standing;
  }

  /** An open trouble has no age, but a pass from before yesterday says nothing of today. */
  public Outcome on(LocalDate today) {
    if (!open.isEmpty()) {
      return open().get(0).outcome();
    }
    Map.Entry<LocalDate, Night> last = nights.lastEntry();
    return last == null || last.getKey().isBefore(today.minusDays(1))
        ? Outcome.MISSED
        : last.getValue().outcome();
  }

  /** Worst first, each on the night that found it. */
  public List<Night> open() {
    return open.stream()
        .sorted(WORST_FIRST)
        .map(trouble -> Night.of(nightOf(trouble), outcomeOf(trouble), trouble))
        .toList();
  }

  /** Those that had a run, oldest first. */
  public List<Night> nights() {
    return List.copyOf(nights.values());
  }

  public List<Ending> endings() {
    return List.copyOf(endings);
  }

  private void add(Check check) {
    LocalDate night = nightOf(check);
    if (!nights.containsKey(night)) {
      tonight = Outcome.PASSED;
      cancelled = false;
    }
    boolean ended = end(check);
    if (check.isTrouble()) {
      open.add(check);
    }
    if (check.showsTheSuite()) {
      lastOfEachFile.removeIf(earlier -> Objects.equals(earlier.file(), check.file()));
      lastOfEachFile.add(check);
    }
    if (check.status() == Status.WITHIN_THRESHOLD) {
      tonight = tonight.worst(Outcome.WITHIN_THRESHOLD);
    }
    if (check.status() != Status.SKIPPED) {
      tonight = cancelled ? tonight.worst(Outcome.CLEARED) : tonight;
      cancelled = check.status() == Status.CANCELLED;
    }
    if (ended || check.status() != Status.SKIPPED) {
      nights.put(night, nightAfter(check, night));
    }
  }

  private Night nightAfter(Check check, LocalDate night) {
    Check worst = open.stream().min(WORST_FIRST).orElse(null);
    if (worst == null) {
      return Night.of(night, cancelled ? Outcome.FAILED : tonight, check);
    }

    return open.stream()
        .filter(trouble -> trouble.status() == worst.status() && nightOf(trouble).equals(night))
        .min(WORST_FIRST)
        .map(found -> Night.of(night, outcomeOf(found), found))
        .orElseGet(() -> Night.of(night, Outcome.STILL_OPEN, worst));
  }

  /** Ends the troubles that the check settles, and says whether there were any. */
  private boolean end(Check check) {
    int before = endings.size();
    Set<Aspect> edits = open.isEmpty() ? Set.of() : editsShownBy(check);
    for (Iterator<Check> troubles = open.iterator(); troubles.hasNext(); ) {
      Ending ending = ending(troubles.next(), check, edits);
      if (ending != null) {
        troubles.remove();
        endings.add(ending);
        tonight = tonight.worst(requireNonNullElse(ending.how(), Outcome.PASSED));
      }
    }
    return endings.size() > before;
  }

  private @Nullable Ending ending(Check trouble, Check check, Set<Aspect> edits) {
    if (check.kind() == Kind.SUITE_WITHOUT_IT) {
      boolean ofAnotherFile =
          trouble.kind() == Kind.SUITE
              ? !hasFileOf(trouble, check)
              : !lastOfEachFile.isEmpty() && previous(check).isEmpty();
      return ofAnotherFile
          ? null
          : new Ending(trouble, check, Outcome.REDEFINED, "the suite no longer names it");
    }
    Ending settled = new Ending(trouble, check, check.isTrouble() ? null : Outcome.CLEARED, null);
    if (trouble.status() == Status.FAILED) {
      return settlesFailure(trouble, check) ? settled : null;
    }
    if (!check.hasVerdict()) {
      return null;
    }
    Map<Aspect, String> gaps = check.reach().gaps(trouble.reach());
    if (gaps.isEmpty()) {
      return check.status() == Status.SKIPPED ? null : settled;
    }
    gaps.keySet().retainAll(edits);
    return gaps.isEmpty()
        ? null
        : new Ending(trouble, check, Outcome.REDEFINED, String.join("; ", gaps.values()));
  }

  /**
   * A failure found no rows to cover, so any verdict on its tables will do, or on a mended suite.
   */
  private static boolean settlesFailure(Check failure, Check check) {
    boolean sameTables = check.reach().hasTablesWrittenAs(failure.reach());
    if (check.status() == Status.FAILED) {
      return sameTables && check.kind() == failure.kind();
    }
    boolean mended =
        check.kind() == Kind.SUITE
            && (failure.wording() == null || !failure.wording().equals(check.wording()));
    return check.hasVerdict() && check.status() != Status.SKIPPED && (sameTables || mended);
  }

  private Set<Aspect> editsShownBy(Check check) {
    Check previous = check.showsTheSuite() ? previous(check).orElse(null) : null;
    if (previous == null) {
      return Set.of();
    }
    return check.wording() == null || previous.wording() == null
        ? check.reach().likelyEditsSince(previous.reach())
        : check.wording().editsSince(previous.wording());
  }

  /** Another file with the same suite name is a copy, and no edit of this one. */
  private Optional<Check> previous(Check check) {
    return lastOfEachFile.stream()
        .filter(earlier -> hasFileOf(earlier, check))
        .reduce((older, newer) -> newer);
  }

  private static boolean hasFileOf(Check earlier, Check check) {
    return earlier.file() == null || earlier.file().equals(check.file());
  }

  private static Outcome outcomeOf(Check trouble) {
    return trouble.status() == Status.MISMATCHED ? Outcome.MISMATCHED : Outcome.FAILED;
  }

  private static LocalDate nightOf(Check check) {
    return Period.nightOf(check.startedAt());
  }
}
