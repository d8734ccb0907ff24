package dev.tieout.audit.alerts;

import static dev.tieout.audit.store.Statements.change;
import static dev.tieout.audit.store.Statements.hql;
import static dev.tieout.audit.store.Statements.sql;

import dev.tieout.audit.ledger.DatabaseLedger;
import dev.tieout.audit.runs.OperatorConnections;
import dev.tieout.audit.runs.RunEnded;
import dev.tieout.audit.standing.Standings;
import dev.tieout.audit.store.Lock;
import dev.tieout.core.json.Json;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.SkippedFiring;
import dev.tieout.core.suite.Receiver.Occasion;
import dev.tieout.core.suite.Receiver.Subscription;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.Headline;
import dev.tieout.report.Words;
import io.quarkus.hibernate.orm.panache.Panache;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Decides who is told what, in the transaction that makes it true, under {@link Lock#RECORD}. */
@Singleton
public class Alerts {
  private static final int MOST_LISTED = 10;

  record Tally(String status, long count) {}

  @Inject OperatorConnections catalog;
  @Inject DatabaseLedger ledger;
  @Inject Standings standings;

  @ConfigProperty(name = "tieout.public-url")
  Optional<URI> publicUrl;

  /** A refused firing is a failure too: nothing is compared until somebody acts. */
  public void firingSkipped(SkippedFiring firing) {
    boolean refused = firing.cause() == SkippedFiring.Cause.REFUSED;
    if (refused) {
      change("update kept_suite set refused = true where name = ?1", firing.suite());
    }
    List<Occasion> occasions =
        refused ? List.of(Occasion.FAILED, Occasion.SKIPPED) : List.of(Occasion.SKIPPED);
    String text =
        "%s %s its run of %s: %s"
            .formatted(
                firing.suite(),
                refused ? "failed to start" : "skipped",
                firing.dueAt(),
                firing.reason());
    String page = firing.runId() == null ? "/suites/" + firing.suite() : "/runs/" + firing.runId();
    raise(
        occasions,
        () ->
            new Alert(
                firing.suite() + "/" + firing.dueAt(),
                occasions.get(0),
                firing.suite(),
                text,
                link(page),
                firing.runId(),
                Map.of(),
                List.of(),
                firing));
  }

  void runEnded(@Observes RunEnded ended) {
    RunState run = ended.run();
    if (run.parent() != null && run.parent().drills()) {
      return;
    }
    Panache.flush();
    Map<String, Long> counts = counts(run);
    Standings.Effect effect = standings.effectOf(run);
    boolean runsAgain =
        ended.whole()
            && run.status() != Status.CANCELLED
            && change(
                    "update kept_suite set refused = false where name = ?1 and refused",
                    run.suite())
                > 0;
    // A run that failed may have found differences too, and those who ask for either are told.
    // Nobody is told of what a run that started later has settled already.
    List<Occasion> occasions = new ArrayList<>();
    for (Occasion bad : List.of(Occasion.FAILED, Occasion.MISMATCHED)) {
      if (effect.leftTrouble() && counts.containsKey(bad.label())) {
        occasions.add(bad);
      }
    }
    if ((effect.cleared() || runsAgain)
        && !effect.redefined()
        && !effect.suiteIsTroubled()
        && !isRefused(run.suite())) {
      occasions.add(Occasion.RECOVERED);
    }
    raise(occasions, () -> about(run, occasions.get(0), counts));
  }

  private static boolean isRefused(String suite) {
    return sql(
            Boolean.class,
            "select exists (select from kept_suite where name = ?1 and refused)",
            suite)
        .getSingleResult();
  }

  private void raise(List<Occasion> occasions, Supplier<Alert> alert) {
    List<Subscription> audience =
        catalog.subscriptions().stream()
            .filter(subscription -> !Collections.disjoint(subscription.statuses(), occasions))
            .toList();
    if (audience.isEmpty()) {
      return;
    }
    Alert raised = alert.get();
    for (Subscription subscription : audience) {
      String body =
          switch (subscription.format()) {
            case JSON -> Json.write(raised);
            case SLACK -> Json.write(SlackMessage.of(raised));
          };
      Deliveries.add(subscription.receiver(), raised.id(), body);
    }
  }

  private Alert about(RunState run, Occasion occasion, Map<String, Long> counts) {
    String tally =
        counts.entrySet().stream()
            .map(count -> Words.number(count.getValue()) + " " + count.getKey().replace('_', ' '))
            .collect(Collectors.joining(", "));
    return new Alert(
        run.runId(),
        occasion,
        run.suite(),
        run.suite() + " " + occasion.label() + ": " + tally + Words.inPart(run.comparedInPart()),
        link("/runs/" + run.runId()),
        run.runId(),
        counts,
        firstBad(run),
        null);
  }

  /** Worst first. */
  private Map<String, Long> counts(RunState run) {
    Map<String, Long> found =
        hql(
                Tally.class,
                "select status, count(*) from LedgerEntry where runId = ?1 group by status",
                run.runId())
            .list()
            .stream()
            .collect(Collectors.toMap(Tally::status, Tally::count));
    Map<String, Long> ordered = new LinkedHashMap<>();
    Status[] statuses = Status.values();
    for (int index = statuses.length - 1; index >= 0; index--) {
      ordered.compute(statuses[index].label(), (label, none) -> found.get(label));
    }
    return ordered;
  }

  private List<Alert.Verdict> firstBad(RunState run) {
    return hql(
            Integer.class,
            """
            select e.position from LedgerEntry e
            where e.runId = ?1 and e.status in ('mismatched', 'failed') order by 1""",
            run.runId())
        .setMaxResults(MOST_LISTED)
        .list()
        .stream()
        .map(position -> verdictOf(ledger.entry(run.runId(), position).orElseThrow().report()))
        .toList();
  }

  private static Alert.Verdict verdictOf(ReconciliationReport report) {
    return new Alert.Verdict(
        report.reconciliation().name(),
        report.status(),
        Headline.of(report),
        report.rows().summary(),
        report.structure().listed().stream()
            .filter(finding -> finding.kind().isFault())
            .limit(MOST_LISTED)
            .map(finding -> new Alert.Fault(finding.kind(), finding.table(), finding.columns()))
            .toList());
  }

  private @Nullable String link(String page) {
    return publicUrl.map(url -> url.toString().replaceFirst("/+$", "") + page).orElse(null);
  }
}
