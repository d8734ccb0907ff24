package dev.tieout.core.limiter;

import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Reconciliation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides when work may start. Work takes a slot on each of its connections, and a connection has
 * as many as its parallelism. The run with the least work out goes next, and among equals the work
 * that has waited longest. Not safe across threads.
 */
public final class Limiter {
  /** Whose work it is, and the connections that it reads: once for each side that does. */
  public record Claim(String run, List<String> connections) {
    public static Claim of(String run, Reconciliation definition) {
      return new Claim(
          run,
          Stream.of(definition.source(), definition.target())
              .flatMap(side -> side.each().stream().map(Dataset::connection).distinct())
              .toList());
    }
  }

  private final ToIntFunction<String> parallelism;
  private final Map<String, Integer> byConnection = new HashMap<>();
  private final Map<String, Integer> byRun = new HashMap<>();

  public Limiter(ToIntFunction<String> parallelism) {
    this.parallelism = parallelism;
  }

  /** Counts work that starts, or with -1 work that ends. */
  public void count(Claim claim, int change) {
    for (int i = 0; i < claim.connections().size(); i++) {
      byConnection.merge(claim.connections().get(i), change, Integer::sum);
    }
    byRun.merge(claim.run(), change, Integer::sum);
  }

  /** Whose turn it is, or null if none may start. Those that have waited longest come first. */
  public <T> @Nullable T next(List<T> waiting, Function<T, Claim> claimOf) {
    List<T> inTurn = new ArrayList<>(waiting);
    inTurn.sort(Comparator.comparingInt(each -> out(claimOf.apply(each))));
    Set<String> reserved = new HashSet<>();
    for (T each : inTurn) {
      Claim claim = claimOf.apply(each);
      if (claim.connections().stream()
          .allMatch(connection -> hasRoom(claim, connection, reserved))) {
        return each;
      }
      // Or its connections might never be free at the same moment.
      if (out(claim) == 0) {
        reserved.addAll(claim.connections());
      }
    }
    return null;
  }

  /** No more of this work than so many can be out at once. */
  public int width(Claim claim) {
    return claim.connections().stream().mapToInt(parallelism).min().orElseThrow();
  }

  private int out(Claim claim) {
    return byRun.getOrDefault(claim.run(), 0);
  }

  // Where both sides are one connection, work takes two of its slots, or its only one.
  private boolean hasRoom(Claim claim, String connection, Set<String> reserved) {
    int limit = parallelism.applyAsInt(connection);
    int needed = Math.min(limit, Collections.frequency(claim.connections(), connection));
    int taken = byConnection.getOrDefault(connection, 0) + (reserved.contains(connection) ? 1 : 0);
    return taken + needed <= limit;
  }
}
