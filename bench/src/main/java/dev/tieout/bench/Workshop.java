package dev.tieout.bench;

import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServer;
import dev.tieout.testservers.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the benchmarks share: a scratch folder, and servers whose caches hold the tables. */
final class Workshop {
  private final Path folder;
  private @Nullable TestServer postgres;
  private @Nullable TestServer mariaDb;

  Workshop(Path folder) {
    this.folder = folder;
  }

  Path newFolder() throws IOException {
    Path made = Files.createTempDirectory(folder, "work");
    made.toFile().setExecutable(true, false);
    return made;
  }

  TestDatabase postgres() {
    if (postgres == null) {
      postgres = TestServers.startPostgres(List.of("shared_buffers=3GB", "max_wal_size=8GB"));
    }
    return postgres.createDatabase();
  }

  TestDatabase mariaDb() {
    if (mariaDb == null) {
      mariaDb =
          TestServers.startMariaDb(
              List.of(
                  "--innodb-buffer-pool-size=2G",
                  "--innodb-log-file-size=1G",
                  "--max-allowed-packet=64M"));
    }
    return mariaDb.createDatabase();
  }

  static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }

  /** A figure of a wrong answer is worth nothing, so the benchmark stops. */
  static void check(boolean holds, String expectation) {
    if (!holds) {
      throw new IllegalStateException("expected: " + expectation);
    }
  }

  static double median(double... values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }

  static double secondsSince(long startNanos) {
    return (System.nanoTime() - startNanos) / 1e9;
  }
}
