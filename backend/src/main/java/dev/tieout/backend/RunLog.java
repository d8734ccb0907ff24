package dev.tieout.backend;

import io.quarkus.logging.Log;
import java.sql.SQLException;
import java.util.Arrays;
import org.jboss.logging.MDC;

/** Keeps the run's id in the log, and its data out. */
public final class RunLog {
  private static final String KEY = "run";

  private RunLog() {}

  /** Lines that the action logs on this thread name the run. */
  public static void within(String runId, Runnable action) {
    Object outer = MDC.put(KEY, runId);
    try {
      action.run();
    } finally {
      if (outer == null) {
        MDC.remove(KEY);
      } else {
        MDC.put(KEY, outer);
      }
    }
  }

  /** Logs a failure and no more, for a chore that will come round again. */
  public static void attempt(String what, Runnable chore) {
    try {
      chore.run();
    } catch (RuntimeException e) {
      Log.warnf("cannot %s yet: %s", what, withoutData(e));
    }
  }

  /** What was thrown and where. An unforeseen exception's message may quote a key or a value. */
  public static String withoutData(Throwable thrown) {
    Throwable root = thrown;
    while (root.getCause() != null && !(root instanceof SQLException)) {
      root = root.getCause();
    }
    return root.getClass().getName()
        + (root instanceof SQLException sql ? " (SQLSTATE " + sql.getSQLState() + ")" : "")
        + Arrays.stream(root.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("dev.tieout."))
            .findFirst()
            .map(frame -> " in " + frame.getFileName() + ":" + frame.getLineNumber())
            .orElse("");
  }
}
