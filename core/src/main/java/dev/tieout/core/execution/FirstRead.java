package dev.tieout.core.execution;

import dev.tieout.core.access.Sides;
import dev.tieout.core.compare.Difference;
import dev.tieout.core.compare.RowComparison;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.tree.Branching;
import dev.tieout.core.tree.Confirmation;
import dev.tieout.core.tree.RowDifferences;
import dev.tieout.core.verdict.Summary;
import dev.tieout.core.verdict.Suspect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Judges a segment's differences as they are first found. */
final class FirstRead implements RowComparison.Judge {
  private final Plan plan;
  private final Pager pager;
  private final Findings findings;
  private final Acceptances acceptances;
  private final long limit;
  private final boolean confirms;

  private long suspects;
  private @Nullable Suspect current;

  FirstRead(Plan plan, Pager pager) {
    this.plan = plan;
    this.pager = pager;
    this.findings = new Findings(plan, pager);
    this.acceptances = new Acceptances(plan);
    this.limit = Branching.differenceLimit(plan);
    this.confirms = plan.definition().confirm() != null;
  }

  @Override
  public void add(Difference difference) {
    if (difference.slight()) {
      findings.excuse(difference);
      return;
    }
    long left = difference.count() - acceptances.take(difference, findings::accept);
    if (left > 0) {
      findings.add(difference.times(left));
    }
    if (confirms && findings.differences() <= Confirmation.MAX_ROWS) {
      suspect(Confirmation.keyToSend(plan, difference.key()), left);
    }
  }

  @Override
  public boolean wantsMore() {
    return findings.differences() <= limit;
  }

  RowDifferences finish(Sides sides, boolean duplicateKeys) {
    endSuspect();

    return findings.finish(sides, Summary.NONE, acceptances.used(), suspects, duplicateKeys);
  }

  private void suspect(List<@Nullable String> key, long rows) {
    if (current != null && current.key().equals(key)) {
      current = new Suspect(key, current.rows() + rows, null);
    } else {
      endSuspect();
      current = new Suspect(key, rows, null);
    }
  }

  private void endSuspect() {
    if (current != null) {
      pager.add(current);
      suspects++;
    }
  }
}
