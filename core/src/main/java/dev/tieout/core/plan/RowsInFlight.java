package dev.tieout.core.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.access.Condition;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Total;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.Moments;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Cutoff;
import dev.tieout.core.suite.Durations;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The source's rows beyond the target's watermark. A cutoff takes them to be in flight, which they
 * are not once the loader has stopped.
 */
record RowsInFlight(Queries queries, Relation source, ColumnPair pair, String targetWatermark) {
  private static final Duration DEFAULT_TIME = Duration.ofDays(2);
  private static final long DEFAULT_ROWS = 100;
  private static final int DEFAULT_SHARE = 10;

  /** A warning if the rows are too many, or span too long a time. */
  Optional<String> beyond(Cutoff.@Nullable Lag limit) {
    Relation waiting =
        source.keeping(
            WatermarkBound.opposite(
                new WatermarkBound(pair, Side.SOURCE)
                    .keeping(Condition.Operator.AT_MOST, targetWatermark)));
    Long rows = limit == null ? null : limit.rows();
    Optional<String> excess =
        rows == null && pair.rule().dated()
            ? longerThan(waiting, limit == null ? DEFAULT_TIME : requireNonNull(limit.time()))
            : moreThan(waiting, rows);
    return excess.map(
        what ->
            "the target has fallen behind, and its loader may have stopped: the source's rows beyond its watermark "
                + what);
  }

  private Optional<String> longerThan(Relation waiting, Duration limit) {
    List<@Nullable String> ends =
        Extremes.of(queries, waiting, pair, Side.SOURCE, Total.Operation.MIN, Total.Operation.MAX);
    if (Objects.equals(ends.get(0), ends.get(1))) {
      return Optional.empty();
    }
    LocalDateTime first = Moments.parse(requireNonNull(ends.get(0)));
    LocalDateTime last = Moments.parse(requireNonNull(ends.get(1)));
    boolean within =
        first != null && last != null && Duration.between(first, last).compareTo(limit) <= 0;
    return within
        ? Optional.empty()
        : Optional.of("span more than cutoff.max_lag, which is " + Durations.format(limit));
  }

  private Optional<String> moreThan(Relation waiting, @Nullable Long given) {
    long rows = queries.count(waiting, Long.MAX_VALUE);
    long limit = requireNonNullElse(given, DEFAULT_ROWS);
    if (given == null && rows > limit) {
      limit = Math.max(limit, queries.count(source, Long.MAX_VALUE) / DEFAULT_SHARE);
    }
    return rows <= limit
        ? Optional.empty()
        : Optional.of("are " + rows + ", and cutoff.max_lag is " + limit);
  }
}
