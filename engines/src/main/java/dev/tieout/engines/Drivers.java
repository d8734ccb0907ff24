package dev.tieout.engines;

import dev.tieout.engines.sql.Endpoint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** Finds JDBC drivers on the class path, or else in the folder that tieout.drivers names. */
final class Drivers {
  private static final String FOLDER = System.getProperty("tieout.drivers", "drivers");

  private Drivers() {}

  /** Loaded on first use, so that a run that needs no such driver does not list the folder. */
  private static final class Folder {
    static final ClassLoader LOADER = loader();

    private Folder() {}
  }

  static Driver find(Endpoint endpoint) throws SQLException {
    String name = endpoint.driverClass();
    if (name != null) {
      try {
        return Class.forName(name, true, Folder.LOADER)
            .asSubclass(Driver.class)
            .getConstructor()
            .newInstance();
      } catch (ReflectiveOperationException e) {
        throw new SQLException("the driver " + name + " is not in " + FOLDER, e);
      }
    }
    for (Driver driver : ServiceLoader.load(Driver.class, Folder.LOADER)) {
      if (driver.acceptsURL(endpoint.url().reveal())) {
        return driver;
      }
    }
    throw new SQLException("no driver accepts its URL; put the driver's jar in " + FOLDER);
  }

  private static ClassLoader loader() {
    List<URL> jars = new ArrayList<>();
    if (Files.isDirectory(Path.of(FOLDER))) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of(FOLDER), "*.jar")) {
        for (Path file : files) {
          jars.add(file.toUri().toURL());
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return new URLClassLoader(jars.toArray(URL[]::new), Drivers.class.getClassLoader());
  }
}
