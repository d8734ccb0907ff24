package dev.tieout.backend;

import dev.tieout.core.suite.Receiver;
import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.core.suite.reading.ConnectionsFile;
import dev.tieout.core.suite.reading.Receivers;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** The connections file of the planner and the workers. */
public final class OperatorFile {
  private OperatorFile() {}

  public static ConnectionsFile read(Path file) {
    return orStop(() -> ConnectionsFile.read(file, System.getenv()));
  }

  public static List<Receiver> receivers(Path file) {
    return orStop(() -> Receivers.read(file, System.getenv()));
  }

  /** A file with problems stops the start with those problems, and no stack trace. */
  private static <T> T orStop(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (SuiteRefusedException e) {
      throw new ConfigurationException(e.getMessage());
    }
  }
}
