package dev.tieout.core.execution;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Sides;
import dev.tieout.core.compare.Difference;
import dev.tieout.core.compare.RowComparison;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Work;
import dev.tieout.core.side.Side;
import dev.tieout.core.tree.Answer;
import dev.tieout.core.tree.Confirmation;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.Summary;
import dev.tieout.core.verdict.Suspect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Judges the suspect keys when they are read again. A key that agrees now has caught up. One that
 * still differs waits for the next attempt, and after the last it is reported, unless it is a
 * single row whose source changed between all reads, whose target changed too, and that was never
 * wrong in one same way.
 */
final class Rereading implements RowComparison.Judge {
  /** Bounds a suspect's size. A row with more wrong columns is not excused. */
  private static final int MAX_FAULTS = 64;

  private record Accepted(Difference row, String reason) {}

  private final Plan plan;
  private final boolean firstAttempt;
  private final boolean lastAttempt;
  private final Findings findings;
  private final Acceptances acceptances;
  private final Map<List<@Nullable String>, Suspect> suspects = new HashMap<>();
  private final Set<List<@Nullable String>> stillDiffering = new HashSet<>();
  private final List<Integer> usedEntries = new ArrayList<>();
  private final List<Suspect> remaining = new ArrayList<>();

  private long unsettled;

  // The key at hand. Only its latest difference is held, as a key may have millions.
  private final List<Accepted> accepted = new ArrayList<>();
  private @Nullable Suspect current;
  private @Nullable Difference latest;
  private long rows;

  Rereading(Plan plan, Work.Reread work, Pager pager) {
    this.plan = plan;
    firstAttempt = work.attempt() == 0;
    lastAttempt = work.attempt() == requireNonNull(plan.definition().confirm()).attempts();
    findings = new Findings(plan, pager);
    acceptances = new Acceptances(plan);
    for (Suspect suspect : work.suspects()) {
      // Keys that are not valid UTF-8 can read alike.
      suspects.merge(
          suspect.key(),
          suspect,
          (one, two) -> new Suspect(one.key(), one.rows() + two.rows(), null));
    }
  }

  @Override
  public void add(Difference difference) {
    Suspect suspect = requireNonNull(suspects.get(Confirmation.keyToSend(plan, difference.key())));
    if (!suspect.equals(current)) {
      endKey();
      current = suspect;
    }
    if (difference.slight()) {
      findings.excuse(difference);
      return;
    }
    long left =
        difference.count()
            - acceptances.take(
                difference, (row, reason) -> accepted.add(new Accepted(row, reason)));
    if (left > 0) {
      if (latest != null && lastAttempt) {
        findings.add(latest);
      }
      latest = difference.times(left);
      rows += left;
    }
  }

  Answer.Reread finish(Sides sides) {
    endKey();
    long caughtUp =
        suspects.values().stream()
            .filter(suspect -> !stillDiffering.contains(suspect.key()))
            .mapToLong(Suspect::rows)
            .sum();
    Summary others = new Summary(0, 0, 0, 0, 0, 0, caughtUp, unsettled, false);
    return new Answer.Reread(findings.finish(sides, others, usedEntries, 0, false), remaining);
  }

  private void endKey() {
    if (current != null && latest != null) {
      stillDiffering.add(current.key());
      judge(current, latest);
    }
    // A key that is read again gives its accepted rows again.
    if (latest == null || lastAttempt) {
      accepted.forEach(each -> findings.accept(each.row(), each.reason()));
      List<Integer> used = acceptances.used();
      usedEntries.addAll(used.subList(used.size() - accepted.size(), used.size()));
    }
    accepted.clear();
    latest = null;
    rows = 0;
  }

  private void judge(Suspect suspect, Difference difference) {
    Suspect.Unrest unrest = rows == 1 && accepted.isEmpty() ? unrest(suspect, difference) : null;
    if (!lastAttempt) {
      remaining.add(new Suspect(suspect.key(), suspect.rows(), unrest));
    } else if (unrest != null && unrest.targetMoved() && unrest.faults().isEmpty()) {
      unsettled++;
    } else {
      findings.add(difference);
    }
  }

  private Suspect.@Nullable Unrest unrest(Suspect suspect, Difference difference) {
    List<Integer> faults = faults(difference);
    if (firstAttempt) {
      return faults.size() > MAX_FAULTS
          ? null
          : new Suspect.Unrest(difference.sourceHash(), difference.targetHash(), false, faults);
    }
    Suspect.Unrest before = suspect.unrest();
    if (before == null || before.source() == difference.sourceHash()) {
      return null;
    }
    return new Suspect.Unrest(
        difference.sourceHash(),
        difference.targetHash(),
        before.targetMoved() || before.target() != difference.targetHash(),
        before.faults().stream().filter(faults::contains).toList());
  }

  /** A row's absence is a fault, and so is each source value that the target does not have. */
  private List<Integer> faults(Difference difference) {
    if (difference.kind() != RowFinding.Kind.MODIFIED) {
      return List.of(difference.kind().name().hashCode());
    }
    return difference.changes().stream()
        .filter(change -> !acceptances.allows(difference, change))
        .map(change -> Objects.hash(change.column().name(), change.text(Side.SOURCE)))
        .toList();
  }
}
