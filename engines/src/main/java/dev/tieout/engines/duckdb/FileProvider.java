package dev.tieout.engines.duckdb;

import dev.tieout.core.connection.Database;
import dev.tieout.core.suite.keys.Key;
import dev.tieout.engines.spi.Endpoint;
import dev.tieout.engines.spi.EngineProvider;
import java.nio.file.Path;
import java.util.Optional;

/** Opens a CSV or Parquet file, through a new DuckDB database in memory. */
public final class FileProvider extends EngineProvider<FileProvider.File> {
  /** A CSV or Parquet file, which is one table. */
  public record File(
      @Key(
              value = "A file, or a folder of Parquet files, relative to the file that names it.",
              required = true)
          Path path,
      @Key(value = "How a CSV file is written.", inline = true) TextFormat format)
      implements Database {
    @Override
    public Optional<Path> localPath() {
      return Optional.of(path);
    }

    @Override
    public boolean oneTable() {
      return true;
    }
  }

  public FileProvider() {
    super(File.class, () -> new DuckDbDialect(false, null), DuckDbProvider.DRIVER);
  }

  @Override
  protected Endpoint endpoint(File block, Purpose purpose) {
    String location = DuckDbProvider.newInMemory();
    return at(
            block.path().toString(),
            DuckDbProvider.URL + location,
            DuckDbProvider.settings(location))
        .with(new FileDialect(block, purpose == Purpose.SERVICE));
  }

  @Override
  public boolean readsAsTable(Path file) {
    return FileKind.of(file).isPresent();
  }
}
