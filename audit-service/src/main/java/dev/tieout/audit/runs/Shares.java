package dev.tieout.audit.runs;

import dev.tieout.core.messages.Topic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Shares each connection's parallelism between runs. The run with the least work out goes next, and
 * among equals the one that has waited longest.
 */
final class Shares {
  private final ToIntFunction<String> parallelism;
  private final List<Queue> waiting;
  private final Map<String, Integer> byConnection = new HashMap<>();
  private final Map<String, Integer> byRun = new HashMap<>();
  private final Set<String> reserved = new HashSet<>();
  private final int[] byLane = new int[Topic.SEGMENT_TASKS.partitions()];

  Shares(ToIntFunction<String> parallelism, List<Queue> waiting) {
    this.parallelism = parallelism;
    this.waiting = new ArrayList<>(waiting);
  }

  /** Counts work that is out. */
  void add(Queue queue, int lane) {
    byConnection.merge(queue.source, 1, Integer::sum);
    byConnection.merge(queue.target, 1, Integer::sum);
    byRun.merge(queue.runId, 1, Integer::sum);
    byLane[lane]++;
  }

  /** The queue whose turn it is, or null if none has room. */
  @Nullable Queue next() {
    waiting.sort(Comparator.comparingInt(this::out).thenComparing(queue -> queue.servedAt));
    while (!waiting.isEmpty()) {
      Queue first = waiting.get(0);
      if (hasRoom(first, first.source) && hasRoom(first, first.target)) {
        return first;
      }
      // Or its two connections might never be free at the same moment.
      if (out(first) == 0) {
        reserved.add(first.source);
        reserved.add(first.target);
      }
      waiting.remove(0);
    }
    return null;
  }

  void exhausted(Queue queue) {
    waiting.remove(queue);
  }

  /** Usually the lane of a task that has just ended, so that its worker gets the next one. */
  int emptiestLane() {
    return IntStream.range(0, byLane.length)
        .reduce(0, (best, lane) -> byLane[lane] < byLane[best] ? lane : best);
  }

  private int out(Queue queue) {
    return byRun.getOrDefault(queue.runId, 0);
  }

  private boolean hasRoom(Queue queue, String connection) {
    int limit = parallelism.applyAsInt(connection);
    int needed = Math.min(limit, queue.source.equals(queue.target) ? 2 : 1);
    int taken = byConnection.getOrDefault(connection, 0) + (reserved.contains(connection) ? 1 : 0);
    return taken + needed <= limit;
  }
}
