package dev.tieout.backend;

import dev.tieout.core.reload.Watched;
import dev.tieout.core.suite.SuiteRefusedException;
import io.quarkus.logging.Log;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** The connections file of the planner and the workers. */
public final class OperatorFile {
  private OperatorFile() {}

  /** A file with problems stops the start with those problems, and no stack trace. */
  public static <T> Watched<T> watch(Path file, BiFunction<Path, Map<String, String>, T> reader) {
    try {
      return new Watched<>(
          List.of(file), () -> reader.apply(file, System.getenv()), problem -> Log.error(problem));
    } catch (SuiteRefusedException e) {
      throw new ConfigurationException(e.getMessage());
    }
  }
}
