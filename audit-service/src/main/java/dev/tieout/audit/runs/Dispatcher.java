package dev.tieout.audit.runs;

import static dev.tieout.audit.store.Statements.hql;

import dev.tieout.audit.outbox.Outbox;
import dev.tieout.audit.store.Lock;
import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.limiter.Limiter;
import dev.tieout.core.messages.Topic;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.hibernate.LockMode;
import org.jspecify.annotations.Nullable;

/** Issues waiting work as far as each connection's parallelism allows, across all workers. */
@Singleton
class Dispatcher {
  record Issued(Queue queue, int lane) {}

  @Inject OperatorConnections catalog;
  @Inject Deadlines deadlines;

  @Transactional
  void dispatch() {
    Lock.DISPATCH.take();
    Instant now = Instant.now();
    List<Queue> waiting =
        Queue.list(
            "from Queue q where exists (from Assignment w where w.queueId = q.id and "
                + Assignment.IS_DUE
                + ") order by q.servedAt",
            now);
    if (waiting.isEmpty()) {
      return;
    }
    Map<String, ConnectionPolicy> policies = catalog.connections();
    // A connection that the operator has since removed gets its work out, to fail there.
    Limiter limiter =
        new Limiter(name -> policies.containsKey(name) ? policies.get(name).parallelism() : 1);
    int[] byLane = new int[Topic.SEGMENT_TASKS.partitions()];
    hql(
            Issued.class,
            "select q, w.lane from Assignment w join Queue q on q.id = w.queueId where "
                + Assignment.IS_ISSUED)
        .list()
        .forEach(
            issued -> {
              limiter.count(issued.queue().claim(), 1);
              byLane[issued.lane()]++;
            });
    Queue queue;
    while ((queue = limiter.next(waiting, Queue::claim)) != null) {
      waiting.remove(queue);
      Assignment work = firstIn(queue, now);
      if (work != null) {
        work.issue(emptiest(byLane), deadlines.forQueued());
        byLane[work.lane]++;
        limiter.count(queue.claim(), 1);
        queue.servedAt = Instant.now();
        waiting.add(queue);
        Outbox.add(work.request(OpenReconciliation.findById(work.reconciliationId)));
      }
    }
  }

  /** Usually the lane of a task that has just ended, so that its worker gets the next one. */
  private static int emptiest(int[] byLane) {
    return IntStream.range(0, byLane.length)
        .reduce(0, (best, lane) -> byLane[lane] < byLane[best] ? lane : best);
  }

  // Locked work belongs to a reconciliation that is ending.
  private @Nullable Assignment firstIn(Queue queue, Instant now) {
    return hql(
            Assignment.class,
            "from Assignment w where w.queueId = ?2 and "
                + Assignment.IS_DUE
                + " order by w.position, w.turn",
            now,
            queue.id)
        .setMaxResults(1)
        .setHibernateLockMode(LockMode.UPGRADE_SKIPLOCKED)
        .uniqueResult();
  }
}
