package dev.tieout.core.suite.reading;

/** What a suite is read for, which decides what it may hold and must have. */
enum Destination {
  /** A run in this process. */
  RUN,
  /** {@code suite yaml}: the connections that it names need not exist. */
  PRINT,
  /** {@code run --server}: the gateway has the connections. */
  SEND,
  /** The gateway's own check. */
  API;

  boolean isServed() {
    return this == SEND || this == API;
  }
}
