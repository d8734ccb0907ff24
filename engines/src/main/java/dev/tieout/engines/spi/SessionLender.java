package dev.tieout.engines.spi;

import java.sql.SQLException;

/** Lends the reading sessions of one connection, and turns their errors into failures. */
public interface SessionLender {
  /** Work with one session. */
  interface Work<T> {
    T run(Session session) throws SQLException;
  }

  <T> T use(Work<T> work);
}
