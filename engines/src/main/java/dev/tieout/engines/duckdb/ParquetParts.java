package dev.tieout.engines.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The data files of a Parquet table, as the engines that write such folders read them.
 *
 * @param justByEnding whether a pattern finds just these in their folder
 */
record ParquetParts(List<Path> files, boolean justByEnding) {
  static final String ENDING = ".parquet";

  private static final byte[] MAGIC = "PAR1".getBytes(UTF_8);

  /** A folder that holds one of these is a table with a log, which says what files count. */
  private static final Map<String, String> LOGS =
      Map.of(
          "_delta_log",
          "a Delta table",
          ".hoodie",
          "a Hudi table",
          "_spark_metadata",
          "the output of a Spark stream");

  static ParquetParts of(Path root) {
    try {
      for (Path folder = root.toRealPath(); folder != null; folder = folder.getParent()) {
        refuseLog(root, folder);
      }
      if (!Files.isDirectory(root)) {
        return new ParquetParts(List.of(root), false);
      }
      List<Path> files = new ArrayList<>();
      boolean justByEnding = collect(root, root, files);
      if (files.isEmpty()) {
        throw new Failure(root + " holds no Parquet file");
      }
      return new ParquetParts(files, justByEnding);
    } catch (IOException e) {
      throw new Failure("cannot read " + root + ": " + e.getMessage());
    }
  }

  /** Returns whether the files below the folder that end in .parquet are just its data files. */
  private static boolean collect(Path root, Path folder, List<Path> files) throws IOException {
    refuseLog(root, folder);
    boolean justByEnding = true;
    for (Path entry : list(folder)) {
      String name = String.valueOf(entry.getFileName());
      boolean isFolder = Files.isDirectory(entry);
      boolean named = name.endsWith(ENDING);
      // A partition column may start with an underscore.
      if (name.startsWith(".") || (name.startsWith("_") && !(isFolder && name.contains("=")))) {
        justByEnding &= !isFolder && !named;
      } else if (isFolder) {
        justByEnding &= collect(root, entry, files) && !Files.isSymbolicLink(entry);
      } else if (named || startsAsParquet(entry)) {
        files.add(entry);
        justByEnding &= named;
      }
    }
    return justByEnding;
  }

  private static void refuseLog(Path root, Path folder) throws IOException {
    Optional<String> kind =
        LOGS.keySet().stream()
            .filter(log -> Files.isDirectory(folder.resolve(log)))
            .map(LOGS::get)
            .findFirst();
    Path metadata = folder.resolve("metadata");
    if (Files.isDirectory(folder.resolve("data"))
        && Files.isDirectory(metadata)
        && Files.isReadable(metadata)
        && list(metadata).stream().anyMatch(file -> file.toString().endsWith(".metadata.json"))) {
      kind = Optional.of("an Iceberg table");
    }
    if (kind.isPresent()) {
      throw new Failure(
          "cannot read "
              + root
              + " as plain Parquet: "
              + folder
              + " is "
              + kind.get()
              + ", whose files hold deleted rows too; read it through Spark or Trino");
    }
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }

  private static boolean startsAsParquet(Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      return Arrays.equals(bytes.readNBytes(MAGIC.length), MAGIC);
    }
  }
}
