package dev.tieout.backend;

import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.core.suite.reading.ConnectionsFile;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.nio.file.Path;

/** The connections file of the planner and the workers. */
public final class OperatorFile {
  private OperatorFile() {}

  /** A file with problems stops the start with those problems, and no stack trace. */
  public static ConnectionsFile read(Path file) {
    try {
      return ConnectionsFile.read(file, System.getenv());
    } catch (SuiteRefusedException e) {
      throw new ConfigurationException(e.getMessage());
    }
  }
}
