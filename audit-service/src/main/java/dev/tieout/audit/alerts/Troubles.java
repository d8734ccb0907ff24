package dev.tieout.audit.alerts;

import static dev.tieout.audit.store.Statements.change;
import static dev.tieout.audit.store.Statements.sql;

import dev.tieout.audit.store.Lock;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.verdict.Status;
import jakarta.inject.Singleton;
import java.util.List;

/**
 * What is wrong with each suite now, so that a run which leaves a broken table out is never taken
 * for a recovery. Call these while holding {@link Lock#RECORD}.
 */
@Singleton
public class Troubles {
  private static final String RENEW =
      " on conflict (suite, reconciliation) do update set seen_at = excluded.seen_at";

  /** A reconciliation that a suite no longer has will never pass. */
  public void forgetAllBut(String suite, List<String> reconciliations) {
    change(
        """
            delete from trouble where suite = ?1 and reconciliation <> ''
            and reconciliation <> all (?2)""",
        suite,
        reconciliations.toArray(String[]::new));
  }

  void noteRefusal(String suite) {
    change("insert into trouble values (?1, '', now())" + RENEW, suite);
  }

  /** Takes in the run's verdicts, and says whether they ended the suite's last trouble. */
  boolean note(RunState run) {
    change(
        """
            insert into trouble select distinct suite, reconciliation, now() from ledger_entry
            where run_id = ?1 and status in ('mismatched', 'failed')"""
            + RENEW,
        run.runId());
    return run.status() != Status.CANCELLED && clearPassed(run) && !hasRecent(run.suite());
  }

  private boolean clearPassed(RunState run) {
    int cleared =
        change(
            """
                delete from trouble where suite = ?1 and (reconciliation = '' or reconciliation in (
                  select reconciliation from ledger_entry
                  where run_id = ?2 and status in ('passed', 'within_threshold')))""",
            run.suite(),
            run.runId());
    return cleared > 0;
  }

  // Nobody says when a suite that is not stored drops a reconciliation, so old troubles lapse.
  private boolean hasRecent(String suite) {
    return sql(
            Boolean.class,
            """
            select exists (select from trouble where suite = ?1 and (
              seen_at > now() - interval '7 days'
              or exists (select from kept_suite where name = ?1)))""",
            suite)
        .getSingleResult();
  }
}
