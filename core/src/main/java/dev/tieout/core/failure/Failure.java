package dev.tieout.core.failure;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.suite.Reporting;
import java.util.Optional;
import java.util.function.Supplier;

/** Why a reconciliation cannot go on. The message is for the user and holds no secret. */
public sealed class Failure extends RuntimeException permits LateLock, UnclearFile, Unreachable {

  /** Decides what is worth trying next. */
  public enum Kind {
    PERMANENT,
    TRANSIENT,
    TIMED_OUT,
    /** A row was too large to be read beside other tasks. */
    TOO_WIDE,
    /** A lock or the pace stands in the way of any query, so no other is worth a try. */
    BARRED,
    CANCELLED
  }

  private final Kind kind;
  private final String withoutCells;
  private final String countOnly;

  /** A permanent failure whose message quotes no data. */
  public Failure(String message) {
    this(Kind.PERMANENT, message);
  }

  /** A failure whose message quotes no data. */
  public Failure(Kind kind, String message) {
    this(kind, message, message, message);
  }

  /** A database may quote data in its message, so there is one for each reporting level. */
  public Failure(Kind kind, String message, String withoutCells, String countOnly) {
    super(message);
    this.kind = kind;
    this.withoutCells = withoutCells;
    this.countOnly = countOnly;
  }

  public static Failure cancelled() {
    return new Failure(Kind.CANCELLED, "cancelled");
  }

  /** Empty too after a failure that another try would meet again. */
  public static <T> Optional<T> unlessPermanent(Supplier<Optional<T>> question) {
    try {
      return question.get();
    } catch (Failure failure) {
      if (failure.kind != Kind.PERMANENT) {
        throw failure;
      }
      return Optional.empty();
    }
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }

  /** The same failure, with these words before its message. */
  public Failure after(String lead) {
    return new Failure(kind, lead + getMessage(), lead + withoutCells, lead + countOnly);
  }

  public String messageAt(Reporting.Level level) {
    return switch (level) {
      case COUNT_ONLY -> countOnly;
      case WITH_KEYS -> withoutCells;
      case DETAILED -> getMessage();
    };
  }
}
