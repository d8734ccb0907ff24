package dev.tieout.core.delta;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ServiceLoader;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * Delta Kernel and Hadoop are large, so they lie in a folder of their own until they are needed.
 */
public final class DeltaLibraries {
  private static final Path FOLDER = Path.of(System.getProperty("tieout.home", "."), "delta");
  private static final ClassLoader LOADER = loader();

  private DeltaLibraries() {}

  /** What the libraries provide of this kind. */
  public static <T> T provider(Class<T> service) throws IOException {
    // Hadoop finds its parts through this.
    Thread.currentThread().setContextClassLoader(LOADER);
    return ServiceLoader.load(service, LOADER)
        .findFirst()
        .orElseThrow(() -> new IOException(FOLDER + " lacks the Delta libraries"));
  }

  private static ClassLoader loader() {
    File[] jars = requireNonNullElse(FOLDER.toFile().listFiles(), new File[0]);
    return new URLClassLoader(
        Uncheck.get(() -> FileUtils.toURLs(jars)), DeltaLibraries.class.getClassLoader());
  }
}
