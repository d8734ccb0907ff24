package dev.tieout.cli.run;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Reporting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Puts whatever was thrown into words for the user. */
public final class ErrorText {
  private ErrorText() {}

  public static String describe(Throwable thrown) {
    return describe(thrown, Reporting.Level.DETAILED);
  }

  public static String describeWithoutValues(Throwable thrown) {
    return describe(thrown, Reporting.Level.COUNT_ONLY);
  }

  /** Quotes no data if the reconciliation's reporting level forbids it. */
  static String describe(Throwable thrown, Reconciliation reconciliation) {
    return describe(thrown, reconciliation.reporting().level());
  }

  private static String describe(Throwable thrown, Reporting.Level level) {
    if (thrown instanceof Failure failure) {
      return failure.messageAt(level);
    }
    if (thrown instanceof OutOfMemoryError) {
      return "tieout ran out of memory; lower the connections' parallelism, or set TIEOUT_JAVA_OPTS=-Xmx1g";
    }
    if (thrown instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
      return describe(unchecked.getCause(), level);
    }
    if (thrown instanceof IOException io) {
      return describe(io);
    }
    StackTraceElement[] frames = thrown.getStackTrace();
    return "internal error in tieout: "
        + thrown.getClass().getSimpleName()
        + (frames.length > 0
            ? " in " + frames[0].getFileName() + ", line " + frames[0].getLineNumber()
            : "")
        + (level == Reporting.Level.DETAILED && thrown.getMessage() != null
            ? ": " + thrown.getMessage()
            : "");
  }

  // The messages of these exceptions hold only the path.
  private static String describe(IOException thrown) {
    if (thrown instanceof NoSuchFileException) {
      return thrown.getMessage() + ": no such file or folder";
    }
    if (thrown instanceof AccessDeniedException) {
      return thrown.getMessage() + ": permission denied";
    }
    if (thrown instanceof FileAlreadyExistsException) {
      return thrown.getMessage() + ": a file of that name exists";
    }
    if (thrown instanceof CharacterCodingException) {
      return "the file is not UTF-8";
    }
    return Objects.requireNonNullElse(thrown.getMessage(), thrown.getClass().getSimpleName());
  }
}
