package dev.tieout.audit.alerts;

import static dev.tieout.audit.store.Statements.change;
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
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Decides who is told what, in the transaction that makes it true, under {@link Lock#RECORD}. */
@Singleton
public class Alerts {
  private static final int MOST_LISTED = 10;

  /** One reconciliation of a run, with the terms of its annotations. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Ended(int position, String status, String[] terms) {}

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
    Alert alert =
        new Alert(
            firing.suite() + "/" + firing.dueAt(),
            occasions.get(0),
            firing.suite(),
            text,
            link(page),
            firing.runId(),
            Map.of(),
            List.of(),
            firing,
            Map.of());
    // Whose the suite is shows only in its verdicts. With none yet, it may be anybody's.
    List<Ended> latest =
        sql(
                String.class,
                "select run_id from ledger_entry where suite = ?1 order by sequence desc limit 1",
                firing.suite())
            .uniqueResultOptional()
            .map(Alerts::verdictsOf)
            .orElse(List.of());
    for (Subscription subscription : catalog.subscriptions()) {
      if (!Collections.disjoint(subscription.statuses(), occasions)
          && (latest.isEmpty() || !selected(latest, subscription).isEmpty())) {
        send(subscription, alert);
      }
    }
  }

  void runEnded(@Observes RunEnded ended) {
    RunState run = ended.run();
    if (run.parent() != null && run.parent().drills()) {
      return;
    }
    Panache.flush();
    List<Ended> verdicts = verdictsOf(run.runId());
    Standings.Effect effect = standings.effectOf(run);
    boolean runsAgain =
        ended.whole()
            && run.status() != Status.CANCELLED
            && change(
                    "update kept_suite set refused = false where name = ?1 and refused",
                    run.suite())
                > 0;
    boolean recovered =
        (effect.cleared() || runsAgain)
            && !effect.redefined()
            && !effect.suiteIsTroubled()
            && !isRefused(run.suite());
    for (Subscription subscription : catalog.subscriptions()) {
      List<Ended> own = selected(verdicts, subscription);
      Map<String, Long> counts = counts(own);
      // A run that failed may have found differences too, and those who ask for either are told.
      // Nobody is told of what a run that started later has settled already.
      List<Occasion> occasions = new ArrayList<>();
      for (Occasion bad : List.of(Occasion.FAILED, Occasion.MISMATCHED)) {
        if (effect.leftTrouble() && counts.containsKey(bad.label())) {
          occasions.add(bad);
        }
      }
      if (recovered && !own.isEmpty()) {
        occasions.add(Occasion.RECOVERED);
      }
      if (!Collections.disjoint(subscription.statuses(), occasions)) {
        send(subscription, about(run, occasions.get(0), own));
      }
    }
  }

  private static boolean isRefused(String suite) {
    return sql(
            Boolean.class,
            "select exists (select from kept_suite where name = ?1 and refused)",
            suite)
        .getSingleResult();
  }

  private static void send(Subscription subscription, Alert alert) {
    String body =
        switch (subscription.format()) {
          case JSON -> Json.write(alert);
          case SLACK -> Json.write(SlackMessage.of(alert));
        };
    Deliveries.add(subscription.receiver(), alert.id(), body);
  }

  private static List<Ended> verdictsOf(String runId) {
    return sql(
            Ended.class,
            """
        select position, status, array(select term from ledger_annotation a where a.sequence = e.sequence)
        from ledger_entry e where run_id = ?1 order by 1""",
            runId)
        .list();
  }

  private static List<Ended> selected(List<Ended> verdicts, Subscription subscription) {
    return verdicts.stream()
        .filter(verdict -> subscription.selects(Set.of(verdict.terms())))
        .toList();
  }

  private Alert about(RunState run, Occasion occasion, List<Ended> verdicts) {
    Map<String, Long> counts = counts(verdicts);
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
        verdicts.stream()
            .filter(verdict -> verdict.status().matches("mismatched|failed"))
            .limit(MOST_LISTED)
            .map(
                verdict ->
                    verdictOf(ledger.entry(run.runId(), verdict.position()).orElseThrow().report()))
            .toList(),
        null,
        run.annotations());
  }

  /** Worst first. */
  private static Map<String, Long> counts(List<Ended> verdicts) {
    Map<String, Long> found =
        verdicts.stream().collect(Collectors.groupingBy(Ended::status, Collectors.counting()));
    Map<String, Long> ordered = new LinkedHashMap<>();
    Status[] statuses = Status.values();
    for (int index = statuses.length - 1; index >= 0; index--) {
      ordered.compute(statuses[index].label(), (label, none) -> found.get(label));
    }
    return ordered;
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
            .toList(),
        report.reconciliation().annotations());
  }

  private @Nullable String link(String page) {
    return publicUrl.map(url -> url.toString().replaceFirst("/+$", "") + page).orElse(null);
  }
}
