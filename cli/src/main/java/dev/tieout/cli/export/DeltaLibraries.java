package dev.tieout.cli.export;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.export.AuditTable;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ServiceLoader;
import org.apache.commons.io.FileUtils;

/**
 * Delta Kernel and Hadoop are large, so they lie in a folder of their own until an export needs
 * them.
 */
public final class DeltaLibraries {
  private DeltaLibraries() {}

  public static AuditTable open(Path table) throws IOException {
    Path folder = Path.of(System.getProperty("tieout.home", "."), "delta");
    URL[] jars = FileUtils.toURLs(requireNonNullElse(folder.toFile().listFiles(), new File[0]));
    ClassLoader loader = new URLClassLoader(jars, AuditTable.class.getClassLoader());
    // Hadoop finds its parts through this.
    Thread.currentThread().setContextClassLoader(loader);
    return ServiceLoader.load(AuditTable.Format.class, loader)
        .findFirst()
        .orElseThrow(() -> new IOException(folder + " lacks the Delta libraries"))
        .open(table);
  }
}
