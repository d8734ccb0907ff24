package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.ConnectionPolicy;
import dev.tieout.core.suite.Suite;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;

/** Reads and checks suites. Each method throws {@link SuiteRefusedException} with every problem. */
public final class SuiteReader {
  /** The size of the largest suite, connections file or environments file. */
  public static final int MAX_BYTES = 8 * 1024 * 1024;

  private SuiteReader() {}

  /** Reads a suite to run in this process. */
  public static Suite read(Path file, SuiteOptions options) {
    throw new UnsupportedOperationException();
  }

  /** Reads text as though it were the content of {@code file}, which need not exist. */
  public static Suite read(String text, Path file, SuiteOptions options) {
    throw new UnsupportedOperationException();
  }

  /** Reads a suite sent to the API. It touches no file and no environment variable. */
  public static Suite readSubmitted(
      byte[] body, Map<String, ConnectionPolicy> connections, Instant now) {
    throw new UnsupportedOperationException();
  }

  /** The suite as it would run, as YAML, with its secrets masked. */
  public static String normalise(Path file, SuiteOptions options) {
    throw new UnsupportedOperationException();
  }

  /** The suite as it would run, without connections, for a gateway. */
  public static Submission forServer(Path file, SuiteOptions options) {
    throw new UnsupportedOperationException();
  }
}
