package dev.tieout.engines;

import dev.tieout.core.access.Failure;
import dev.tieout.core.suite.Secret;
import dev.tieout.engines.sql.Endpoint;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** Turns a driver's errors into failures that name the connection and hold no secret. */
record Errors(String connection, Endpoint endpoint) {
  private static final int MAX_MESSAGE_LENGTH = 1000;

  /** Lines that point into the SQL that we wrote, which the user has never seen. */
  private static final Pattern NOISE =
      Pattern.compile(
          "^\\(conn=-?\\d+\\) |Invalid Input Error: Attempting to execute an unsuccessful or closed"
              + " pending query result\\s+Error: |\\s+Position: \\d+|\\s+LINE \\d+: (?s:.*)"
              // Spark's: the classes of its exceptions, the query's plan and a stack trace.
              + "|^org\\.apache\\.hive\\S+ Error running query: (\\[\\S+] )?([\\w.]+: )?"
              + "|; line \\d+ pos \\d+;(?s:.*)|\\R\\tat (?s:.*)");

  /** DuckDB has no SQLSTATE, and names these instead of class 42. */
  private static final Pattern ABOUT_QUERY_TEXT = Pattern.compile("(Catalog|Binder|Parser) Error");

  private static final Pattern TLS = Pattern.compile("(?i)\\bSSL\\b");

  /** The error of a query that asked for no row. */
  static final class BeforeAnyRow extends SQLException {
    private static final long serialVersionUID = 1L;

    BeforeAnyRow(SQLException error) {
      super(error.getMessage(), error.getSQLState(), error.getErrorCode(), error.getCause());
    }
  }

  Failure ofQuery(SQLException error) {
    String message = message(error);
    // Once rows are read, even an error about a name can quote one of their values.
    boolean quotesNoData =
        error instanceof BeforeAnyRow
            && (String.valueOf(error.getSQLState()).startsWith("42")
                || ABOUT_QUERY_TEXT.matcher(message).lookingAt());
    return failure(error, "connection " + connection + ": ", message, quotesNoData);
  }

  Failure ofConnecting(SQLException error) {
    String prefix = "connection " + connection + ": cannot connect to " + endpoint.address() + ": ";
    String message = message(error);
    if (concernsTls(error) && endpoint.advice().allowInsecure()) {
      String advice = " (to connect without verified TLS, set allow_insecure: true)";
      return new Failure(prefix + message + advice);
    }
    return failure(error, prefix, message, true);
  }

  Failure ofTimeout(Duration timeout) {
    String message =
        "connection "
            + connection
            + ": timed out: a query gave no answer for "
            + BigDecimal.valueOf(timeout.toMillis(), 3).stripTrailingZeros().toPlainString()
            + " s; raise error_handling.query_timeout";
    return new Failure(Failure.Kind.TIMED_OUT, message, message);
  }

  private Failure failure(SQLException error, String prefix, String message, boolean quotesNoData) {
    Failure.Kind kind =
        endpoint.dialect().isTransient(error) ? Failure.Kind.TRANSIENT : Failure.Kind.PERMANENT;
    String state = error.getSQLState() == null ? "" : " with SQLSTATE " + error.getSQLState();
    String hidden =
        quotesNoData
            ? message
            : "a query failed" + state + "; count_only hides the message, which may quote data";
    return new Failure(kind, prefix + message, prefix + hidden);
  }

  private String message(SQLException error) {
    String message = String.valueOf(error.getMessage());
    Throwable cause = error.getCause();
    if (cause instanceof IOException && !message.contains(String.valueOf(cause.getMessage()))) {
      message += " (" + cause.getClass().getSimpleName() + ": " + cause.getMessage() + ")";
    }
    for (Secret secret : endpoint.secrets()) {
      if (!secret.equals(Secret.EMPTY)) {
        String word = "(?<![\\p{L}\\d])" + Pattern.quote(secret.reveal()) + "(?![\\p{L}\\d])";
        message = message.replaceAll(word, Secret.MASK);
      }
    }
    message = NOISE.matcher(message).replaceAll("").strip().replaceAll("\\s*\\R\\s*", " ");
    return message.length() > MAX_MESSAGE_LENGTH
        ? message.substring(0, MAX_MESSAGE_LENGTH) + "…"
        : message;
  }

  private static boolean concernsTls(SQLException error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof SSLException || TLS.matcher(String.valueOf(cause.getMessage())).find()) {
        return true;
      }
    }
    return false;
  }
}
