package dev.tieout.engines.duckdb.files;

import dev.tieout.core.failure.Failure;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOConsumer;

/** Private copies of what DuckDB cannot read as it lies. None outlives the process. */
final class Copies implements AutoCloseable {
  private static final Set<Path> LEFT = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> LEFT.forEach(Copies::delete)));
  }

  private final List<Path> files = new ArrayList<>();

  /** Only this user can read the file. */
  Path write(IOConsumer<Path> writer) {
    try {
      Path copy = Files.createTempFile("tieout-", ".copy");
      files.add(copy);
      LEFT.add(copy);
      writer.accept(copy);
      return copy;
    } catch (IOException e) {
      throw new Failure(
          "cannot write a working copy in "
              + System.getProperty("java.io.tmpdir")
              + ": "
              + e.getMessage());
    }
  }

  Path writeText(IOConsumer<Writer> writer) {
    return write(
        copy -> {
          try (Writer out = Files.newBufferedWriter(copy)) {
            writer.accept(out);
          }
        });
  }

  @Override
  public void close() {
    files.forEach(Copies::delete);
  }

  private static void delete(Path file) {
    FileUtils.deleteQuietly(file.toFile());
    LEFT.remove(file);
  }
}
