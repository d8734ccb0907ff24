package dev.tieout.core.access;

import dev.tieout.core.failure.Cancellation;
import java.time.Duration;

/** The compared databases, by connection name. */
public interface Databases {
  /** A view of one connection that keeps its own account of usage. It holds nothing open. */
  Queries open(String connection, Duration queryTimeout, Cancellation cancellation);
}
