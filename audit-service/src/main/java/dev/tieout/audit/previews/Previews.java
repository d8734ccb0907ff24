package dev.tieout.audit.previews;

import static dev.tieout.audit.store.Statements.change;
import static dev.tieout.audit.store.Statements.sql;

import dev.tieout.audit.store.Signals;
import dev.tieout.backend.Publisher;
import dev.tieout.core.json.Json;
import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.plan.Preview;
import dev.tieout.core.suite.Durations;
import dev.tieout.core.suite.Reconciliation;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Asks a planner how reconciliations would be compared. Any audit service may hear the answers, so
 * they pass through the database, and are deleted once they are read.
 */
@Singleton
public class Previews {
  private static final int MOST_AT_ONCE = 8;
  private static final int MOST_RECONCILIATIONS = 2000;

  @Inject Publisher publisher;
  @Inject Signals signals;

  @ConfigProperty(name = "tieout.deadline.check")
  Duration patience;

  /** A row of the table. */
  public record Answer(Integer position, String body) {}

  private final Semaphore places = new Semaphore(MOST_AT_ONCE);

  /** One that is not answered in time has that as its error. */
  public List<Preview> of(List<Reconciliation> definitions, boolean survey) {
    if (definitions.size() > MOST_RECONCILIATIONS) {
      throw new Refusal(
          413,
          "a check takes at most " + MOST_RECONCILIATIONS + " reconciliations, unless db=false");
    }
    if (!places.tryAcquire()) {
      throw new Refusal(429, MOST_AT_ONCE + " checks are under way, which is the limit");
    }
    try {
      String question = UUID.randomUUID().toString();
      Instant deadline = Instant.now().plus(patience);
      ask(question, definitions, survey, deadline);
      CompletableFuture<Void> answered = signals.next(question);
      while (count(question) < definitions.size() && Instant.now().isBefore(deadline)) {
        answered.join();
        answered = signals.next(question);
      }
      return collect(question, definitions);
    } finally {
      places.release();
    }
  }

  // Not through the outbox, since a question is worth nothing late.

  private void ask(
      String question, List<Reconciliation> definitions, boolean survey, Instant deadline) {
    for (int position = 0; position < definitions.size(); position++) {
      Message request =
          new Message.PreviewRequest(
              question, position, definitions.get(position), survey, deadline);
      if (publisher.post(Letter.of(request)).isCompletedExceptionally()) {
        throw new Refusal(503, "Kafka does not take the question for the planner");
      }
    }
  }

  @Transactional
  void store(@Observes Message.PreviewMade answer) {
    change(
        "insert into preview values (?1, ?2, ?3) on conflict do nothing",
        answer.question(),
        answer.position(),
        Json.write(answer.preview()));
    Signals.raise(answer.question());
  }

  @Transactional
  long count(String question) {
    return sql(Long.class, "select count(*) from preview where question = ?1", question)
        .getSingleResult();
  }

  @Transactional
  List<Preview> collect(String question, List<Reconciliation> definitions) {
    String late =
        "no planner answered within %s; none runs, or a database is slow to answer"
            .formatted(Durations.format(patience));
    List<Preview> previews = new ArrayList<>();
    definitions.forEach(definition -> previews.add(Preview.failed(definition.name(), late)));
    sql(Answer.class, "select position, body from preview where question = ?1", question)
        .getResultList()
        .forEach(
            answer -> previews.set(answer.position(), Json.read(answer.body(), Preview.class)));
    change(
        "delete from preview where question = ?1 or made_at < now() - interval '1 hour'", question);
    return previews;
  }
}
