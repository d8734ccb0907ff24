package dev.tieout.engines.duckdb;

import dev.tieout.core.connection.Database;
import dev.tieout.core.suite.keys.Key;
import dev.tieout.core.suite.templates.Substitution;
import dev.tieout.engines.duckdb.cells.TextFormat;
import dev.tieout.engines.duckdb.files.FileKind;
import dev.tieout.engines.duckdb.files.TableFiles;
import dev.tieout.engines.spi.Endpoint;
import dev.tieout.engines.spi.EngineProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/** Opens files that are one table, through a DuckDB database in memory. */
public final class FileProvider extends EngineProvider<FileProvider.File> {
  /** CSV, JSON Lines or Parquet files, or a Delta table. */
  public record File(
      @Key(
              value =
                  "A file, a folder, a glob or a Delta table, relative to the file that names it.",
              required = true)
          Path path,
      @Key(value = "How files of text are written.", inline = true) TextFormat format)
      implements Database {

    @Override
    public Optional<Path> localPath() {
      return Optional.of(path);
    }

    @Override
    public boolean oneTable() {
      return true;
    }

    @Override
    public File at(Instant now) {
      return new File(Path.of(Substitution.fillTimes(path.toString(), now)), format);
    }
  }

  public FileProvider() {
    super(File.class, () -> new DuckDbDialect(false, null), DuckDbProvider.DRIVER);
  }

  @Override
  protected Endpoint endpoint(File block, Purpose purpose) {
    String location = Database.MEMORY;
    return at(
            block.path().toString(),
            DuckDbProvider.URL + location,
            DuckDbProvider.settings(location))
        .with(new FileDialect(block, null, purpose == Purpose.SERVICE));
  }

  @Override
  public Optional<String> templatedKey() {
    return Optional.of("path");
  }

  @Override
  public boolean readsAsTable(Path file) {
    return FileKind.named(file).isPresent()
        || Files.isDirectory(file)
        || (!Files.exists(file) && TableFiles.isGlob(file));
  }
}
