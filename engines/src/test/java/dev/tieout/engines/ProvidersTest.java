package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.connection.Database;
import dev.tieout.engines.spi.Engines;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProvidersTest {
  /** Loads the product anew, and notes each class. */
  private static final class Noting extends URLClassLoader {
    final Set<String> loaded = ConcurrentHashMap.newKeySet();

    Noting(URL[] classPath) {
      super(classPath, ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      loaded.add(name);
      return super.findClass(name);
    }
  }

  @Test
  void findingTheEnginesLoadsNoDriver() throws IOException, ClassNotFoundException {
    URL[] product =
        Stream.of(Engines.class, Database.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .toArray(URL[]::new);
    try (Noting loader = new Noting(product)) {
      Class.forName(Engines.class.getName(), true, loader);
      assertThat(loader.loaded)
          .anyMatch(name -> name.endsWith("OracleProvider"))
          .allMatch(name -> name.startsWith("dev.tieout."));
    }
  }
}
