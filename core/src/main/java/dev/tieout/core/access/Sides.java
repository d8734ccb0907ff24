package dev.tieout.core.access;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.failure.LateLock;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.ErrorHandling;
import dev.tieout.core.suite.Reconciliation;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.jspecify.annotations.Nullable;

/** Asks both databases of a reconciliation at once, and again after an error that may pass. */
public final class Sides {
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          BasicThreadFactory.builder().namingPattern("tieout-target").daemon(true).build());

  private final Cancellation cancellation = new Cancellation();
  private final Both<Queries> queries;

  /** What was done, and its cost over all attempts; it has a value or a failure. */
  public record Outcome<T>(
      @Nullable T value,
      @Nullable Failure failure,
      Both<Usage> usage,
      Both<List<Long>> rowsByPart) {
    public T orThrow() {
      if (value == null) {
        throw requireNonNull(failure);
      }
      return value;
    }
  }

  private Sides(Databases databases, Reconciliation definition) {

    queries = Both.from(side -> databases.open(definition, definition.on(side), cancellation));
  }

  /** Does the work, retrying as the suite says. A failure's message fits the reporting level. */
  public static <T> Outcome<T> attempt(
      Databases databases, Reconciliation definition, Cancellation run, Function<Sides, T> work) {
    ErrorHandling policy = definition.errorHandling();
    double delayMillis = policy.retryInitialDelay().toMillis();
    Both<Usage> usage = new Both<>(Usage.NONE, Usage.NONE);
    int retries = 0;
    int locked = 0;
    while (true) {
      run.check();
      Sides sides = new Sides(databases, definition);
      Cancellation.Registration link = run.onCancel(sides.cancellation::cancel);
      try (link) {
        T value = work.apply(sides);
        return new Outcome<>(
            value, null, sides.usagePlus(usage), Both.from(side -> sides.on(side).rowsByPart()));
      } catch (Failure failure) {
        run.check();
        usage = sides.usagePlus(usage);
        if (failure instanceof LateLock lock && ++locked < lock.tries()) {
          continue;
        }
        if (failure.kind() != Failure.Kind.TRANSIENT || retries++ >= policy.maxRetries()) {
          return new Outcome<>(
              null, reportable(failure, definition), usage, Both.from(side -> List.of()));
        }
      }
      run.pause(Duration.ofMillis((long) delayMillis));
      delayMillis *= policy.retryBackoffFactor().doubleValue();
    }
  }

  public Queries on(Side side) {
    return queries.on(side);
  }

  public boolean allowStreaming() {
    return queries.all(Queries::allowsStreaming);
  }

  /** The lower of the two sides' rates. */
  public long rowsPerSecond() {
    return Math.min(
        queries.source().pacing().rowsPerSecond(), queries.target().pacing().rowsPerSecond());
  }

  public boolean hasRate() {
    return rowsPerSecond() != Pacing.UNLIMITED;
  }

  /** Waits until both may be read. Rows that are read at two times may differ only for that. */
  public void awaitTurn() {
    List<Pacing> paces = List.of(queries.source().pacing(), queries.target().pacing());
    paces.forEach(Pacing::awaitCalm);
    paces.forEach(Pacing::awaitTurn);
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  /** Runs both sides at once. If one fails, the other is stopped. */
  public <T> Both<T> ask(BiFunction<Side, Queries, T> question) {
    CompletableFuture<T> target =
        CompletableFuture.supplyAsync(() -> askOne(Side.TARGET, question), THREADS);
    T source;
    try {
      source = askOne(Side.SOURCE, question);
    } catch (RuntimeException | Error e) {
      if (e instanceof Failure failure && failure.kind() == Failure.Kind.CANCELLED) {
        await(target); // throws the cause, if the target's failure stopped the source
      } else {
        target.exceptionally(stopped -> null).join();
      }
      throw e;
    }
    return new Both<>(source, await(target));
  }

  private <T> T askOne(Side side, BiFunction<Side, Queries, T> question) {
    try {
      return question.apply(side, queries.on(side));
    } catch (RuntimeException | Error e) {
      cancellation.cancel();
      throw e;
    }
  }

  /** The answer, or whatever was thrown in its place. */
  public static <T> T await(CompletableFuture<T> answer) {
    try {
      return answer.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private Both<Usage> usagePlus(Both<Usage> earlier) {
    return Both.from(side -> earlier.on(side).plus(on(side).usage()));
  }

  private static Failure reportable(Failure failure, Reconciliation definition) {
    String message = failure.messageAt(definition.reporting().level());
    return message.equals(failure.getMessage()) ? failure : new Failure(failure.kind(), message);
  }
}
