package dev.tieout.audit.runs;

import dev.tieout.audit.outbox.Outbox;
import dev.tieout.audit.store.Lock;
import dev.tieout.core.connection.ConnectionPolicy;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.hibernate.LockMode;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;

/** Issues waiting work as far as each connection's parallelism allows, across all workers. */
@Singleton
class Dispatcher {
  record Issued(Queue queue, int lane) {}

  private final Session session;
  private final OperatorConnections catalog;
  private final Deadlines deadlines;

  Dispatcher(Session session, OperatorConnections catalog, Deadlines deadlines) {
    this.session = session;
    this.catalog = catalog;
    this.deadlines = deadlines;
  }

  @Transactional
  void dispatch() {
    Lock.DISPATCH.take();
    Instant now = Instant.now();
    List<Queue> waiting =
        Queue.list(
            "from Queue q where exists (from Work w where w.queueId = q.id and "
                + Work.IS_DUE
                + ")",
            now);
    if (waiting.isEmpty()) {
      return;
    }
    Map<String, ConnectionPolicy> policies = catalog.connections();
    // A connection that the operator has since removed gets its work out, to fail there.
    Shares shares =
        new Shares(
            name -> policies.containsKey(name) ? policies.get(name).parallelism() : 1, waiting);
    session
        .createSelectionQuery(
            "select q, w.lane from Work w join Queue q on q.id = w.queueId where " + Work.IS_ISSUED,
            Issued.class)
        .list()
        .forEach(issued -> shares.add(issued.queue(), issued.lane()));

    for (Queue queue = shares.next(); queue != null; queue = shares.next()) {
      Work work = firstIn(queue, now);
      if (work == null) {
        shares.exhausted(queue);
      } else {
        work.issue(shares.emptiestLane(), deadlines.forQueued());
        shares.add(queue, work.lane);
        queue.serve(Instant.now());
        Outbox.add(work.request(Comparison.findById(work.comparisonId)));
      }
    }
  }

  // Locked work belongs to a comparison that is ending.
  private @Nullable Work firstIn(Queue queue, Instant now) {
    return session
        .createSelectionQuery(
            "from Work w where w.queueId = ?2 and " + Work.IS_DUE + " order by w.position, w.turn",
            Work.class)
        .setParameter(1, now)
        .setParameter(2, queue.id)
        .setMaxResults(1)
        .setHibernateLockMode(LockMode.UPGRADE_SKIPLOCKED)
        .uniqueResult();
  }
}
