package dev.tieout.backend;

import dev.tieout.core.failure.Cancellation;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/** One piece of work while this process holds it. */
public final class HeldWork {
  /** A query that waits says so more often than this. */
  private static final long REASON_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Cancellation cancellation = new Cancellation();
  private final LongAdder rowsRead = new LongAdder();
  private final Map<String, Long> reasons = new ConcurrentHashMap<>();

  HeldWork() {}

  public Cancellation cancellation() {
    return cancellation;
  }

  public LongAdder rowsRead() {
    return rowsRead;
  }

  /** Notes why a query waits. */
  public void waits(String reason) {
    // Of a reason whose figures change, only the latest is true.
    String wording = reason.replaceAll(" \\d+", "");
    reasons
        .keySet()
        .removeIf(
            earlier -> earlier.replaceAll(" \\d+", "").equals(wording) && !earlier.equals(reason));
    reasons.put(reason, System.nanoTime());
  }

  List<String> waiting() {
    reasons.values().removeIf(time -> System.nanoTime() - time > REASON_NANOS);
    return reasons.keySet().stream().sorted().toList();
  }
}
