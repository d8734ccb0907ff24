package dev.tieout.audit.runs;

import dev.tieout.core.json.Json;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.hibernate.Session;

/** Keeps the parts of each attempt at a task, which may arrive twice and in any order. */
@Singleton
class Attempts {
  private final Session session;

  Attempts(Session session) {
    this.session = session;
  }

  /** Keeps the page, and gives the attempt's result if that was the last part missing. */
  Optional<TaskResult> add(String workId, String attempt, FindingPage page) {
    session
        .createNativeMutationQuery(
            "insert into page values (?1, ?2, ?3, ?4) on conflict do nothing")
        .setParameter(1, workId)
        .setParameter(2, attempt)
        .setParameter(3, page.number())
        .setParameter(4, Json.write(page))
        .executeUpdate();
    return session
        .createNativeQuery(
            "select body from early_result where work_id = ?1 and attempt = ?2", String.class)
        .setParameter(1, workId)
        .setParameter(2, attempt)
        .uniqueResultOptional()
        .map(body -> Json.read(body, TaskResult.class))
        .filter(result -> hasPages(workId, attempt, result));
  }

  /** Gives the result back if all its pages are here, and otherwise keeps it. */
  Optional<TaskResult> add(String workId, String attempt, TaskResult result) {
    if (hasPages(workId, attempt, result)) {
      return Optional.of(result);
    }
    session
        .createNativeMutationQuery(
            "insert into early_result values (?1, ?2, ?3) on conflict do nothing")
        .setParameter(1, workId)
        .setParameter(2, attempt)
        .setParameter(3, Json.write(result))
        .executeUpdate();
    return Optional.empty();
  }

  FindingPage page(String workId, String attempt, int number) {
    return Json.read(
        session
            .createNativeQuery(
                "select body from page where work_id = ?1 and attempt = ?2 and number = ?3",
                String.class)
            .setParameter(1, workId)
            .setParameter(2, attempt)
            .setParameter(3, number)
            .getSingleResult(),
        FindingPage.class);
  }

  private boolean hasPages(String workId, String attempt, TaskResult result) {
    return result.pages() == 0
        || session
                .createNativeQuery(
                    "select count(*) from page where work_id = ?1 and attempt = ?2 and number < ?3",
                    Long.class)
                .setParameter(1, workId)
                .setParameter(2, attempt)
                .setParameter(3, result.pages())
                .getSingleResult()
            == result.pages();
  }
}
