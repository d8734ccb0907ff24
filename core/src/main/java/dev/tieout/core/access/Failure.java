package dev.tieout.core.access;

import static java.util.Objects.requireNonNull;

/** Why a reconciliation cannot go on. The message is for the user and holds no secret. */
public sealed class Failure extends RuntimeException permits UnclearFile {
  private static final long serialVersionUID = 1L;

  /** Decides what is worth trying next. */
  public enum Kind {
    PERMANENT,
    TRANSIENT,
    TIMED_OUT,
    CANCELLED
  }

  private final Kind kind;
  private final String withoutValues;

  /** A permanent failure whose message quotes no data. */
  public Failure(String message) {
    this(Kind.PERMANENT, message, message);
  }

  /** A database may quote data in its message, so there is a second one that does not. */
  public Failure(Kind kind, String message, String withoutValues) {
    super(message);
    this.kind = kind;
    this.withoutValues = withoutValues;
  }

  public static Failure cancelled() {
    return new Failure(Kind.CANCELLED, "cancelled", "cancelled");
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }

  public String withoutValues() {
    return withoutValues;
  }
}
