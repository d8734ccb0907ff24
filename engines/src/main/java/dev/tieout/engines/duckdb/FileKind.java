package dev.tieout.engines.duckdb;

import dev.tieout.core.json.Labelled;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** The kinds of file that hold one table. */
enum FileKind implements Labelled {
  CSV,
  PARQUET;

  /** By the ending of the name. A folder is taken to hold the parts of one Parquet table. */
  static Optional<FileKind> of(Path path) {
    String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
    if (name.matches("(?s).*\\.(parquet|pq)") || Files.isDirectory(path)) {
      return Optional.of(PARQUET);
    }
    return name.matches("(?s).*\\.(csv|tsv|tab|psv|txt)(\\.gz)?")
        ? Optional.of(CSV)
        : Optional.empty();
  }
}
