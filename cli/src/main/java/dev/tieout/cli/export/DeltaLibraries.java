package dev.tieout.cli.export;

import dev.tieout.core.export.AuditTable;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/**
 * Delta Kernel and Hadoop are large, so they lie in a folder of their own until an export needs
 * them.
 */
public final class DeltaLibraries {
  private DeltaLibraries() {}

  public static AuditTable open(Path table) throws IOException {
    Path folder = Path.of(System.getProperty("tieout.home", "."), "delta");
    List<URL> jars = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.jar")) {
      for (Path file : files) {
        jars.add(file.toUri().toURL());
      }
    }
    ClassLoader loader =
        new URLClassLoader(jars.toArray(URL[]::new), AuditTable.class.getClassLoader());
    // Hadoop finds its parts through this.
    Thread.currentThread().setContextClassLoader(loader);
    return ServiceLoader.load(AuditTable.Format.class, loader)
        .findFirst()
        .orElseThrow(() -> new IOException(folder + " lacks the Delta libraries"))
        .open(table);
  }
}
