package dev.tieout.engines.duckdb.files;

import dev.tieout.core.delta.DeltaLog;
import dev.tieout.core.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Knows the tables whose log says which files count, so that none is read as plain files. */
final class TableFolders {
  private static final Map<String, String> LOGS =
      Map.of(
          DeltaLog.FOLDER,
          "a Delta table",
          ".hoodie",
          "a Hudi table",
          "_spark_metadata",
          "the output of a Spark stream",
          "_versions",
          "a Lance table",
          "_orc_acid_version",
          "a transactional Hive table");

  private TableFolders() {}

  static boolean isDelta(Path folder) {
    return Files.isDirectory(folder.resolve(DeltaLog.FOLDER));
  }

  /** Refuses {@code path} if {@code root}, which it lies in, is such a table or inside one. */
  static void refuseAround(Path path, Path root) throws IOException {
    for (Path folder = root.toRealPath(); folder != null; folder = folder.getParent()) {
      refuse(path, folder);
    }
  }

  static void refuse(Path path, Path folder) throws IOException {
    Optional<String> kind =
        LOGS.keySet().stream()
            .filter(log -> Files.exists(folder.resolve(log)))
            .map(LOGS::get)
            .findFirst();
    if (holds(folder.resolve("metadata"), ".*\\.metadata\\.json(\\.gz)?")) {
      kind = Optional.of("an Iceberg table");
    } else if (holds(folder.resolve("snapshot"), "snapshot-\\d+")
        && holds(folder.resolve("schema"), "schema-\\d+")) {
      kind = Optional.of("a Paimon table");
    }
    if (kind.isPresent()) {
      throw new Failure(
          "cannot read %s as plain files: %s is %s, whose files hold deleted rows too; %s"
              .formatted(
                  path,
                  folder,
                  kind.get(),
                  isDelta(folder)
                      ? "name that folder itself, and choose its rows with where"
                      : "read it through Spark or Trino"));
    }
  }

  private static boolean holds(Path folder, String names) throws IOException {
    return Files.isDirectory(folder)
        && Files.isReadable(folder)
        && FileListing.entries(folder).stream()
            .anyMatch(file -> String.valueOf(file.getFileName()).matches(names));
  }
}
