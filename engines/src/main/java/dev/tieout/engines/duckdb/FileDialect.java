package dev.tieout.engines.duckdb;

import static java.util.stream.Collectors.joining;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.Column;
import dev.tieout.core.suite.Dataset;
import dev.tieout.engines.spi.FileVersion;
import dev.tieout.engines.spi.Session;
import dev.tieout.engines.spi.SessionLender;
import dev.tieout.engines.spi.TableFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** A CSV or Parquet file, which a DuckDB database in memory reads anew for each query. */
final class FileDialect extends DuckDbDialect {
  private final FileProvider.File file;
  private final FileKind kind;
  private final CsvText text;

  FileDialect(FileProvider.File file, boolean confined) {
    super(confined, null);
    this.file = file;
    this.kind = FileKind.of(file.path()).orElse(FileKind.CSV);
    this.text = new CsvText(file.path(), kind == FileKind.CSV ? file.format().encoding() : "utf-8");
  }

  @Override
  public String engine(Connection connection) {
    return kind.label();
  }

  @Override
  protected void configure(Session session) throws SQLException {
    Path read = text.copy() == null ? file.path() : text.copy();
    if (Files.isDirectory(read)) {
      session.execute("SET allowed_directories = [" + textLiteral(read + "/") + "]");
    } else {
      session.execute(
          "SET allowed_paths = [" + textLiteral(read.toString()) + ", " + pattern(read, "") + "]");
    }
    if (text.copy() != null) {
      // A plan goes from one process to another, and each has a copy of its own.
      session.execute("CREATE MACRO IF NOT EXISTS utf8_copy() AS " + pattern(read, ""));
    }
  }

  @Override
  public void begin(Connection connection) throws SQLException {
    if (!Files.isReadable(file.path())) {
      String cause = Files.exists(file.path()) ? "permission denied" : "no such file";
      throw new Failure("cannot read " + file.path() + ": " + cause);
    }
    text.refreshCopy();
    super.begin(connection);
  }

  @Override
  public Optional<TableFile> tableFile(SessionLender sessions) {
    return Optional.of(
        kind == FileKind.CSV
            ? new CsvFile(this, file.path(), file.format(), text, sessions)
            : new ParquetFile(this, sessions));
  }

  /** The rows of a Parquet file, or of all in a folder. */
  Relation parquet(Dataset dataset) {
    boolean folder = Files.isDirectory(file.path());
    ParquetParts parts = ParquetParts.of(file.path());
    String files =
        parts.justByEnding()
            ? pattern(file.path(), "/**/*" + ParquetParts.ENDING)
            : parts.files().stream()
                .map(part -> pattern(part, ""))
                .collect(joining(", ", "[", "]"));
    return relation(
        dataset,
        "SELECT * FROM read_parquet(%s, union_by_name = true, hive_partitioning = %s)"
            .formatted(files, folder));
  }

  /** The rows as they are found now. A file's version stands for its columns too. */
  Relation asNow(Dataset dataset) {
    List<Path> files =
        kind == FileKind.CSV ? List.of(file.path()) : ParquetParts.of(file.path()).files();
    Relation.Traits traits =
        new Relation.Traits("", List.of(), "", FileVersion.of(files), List.of(), false, false);
    return new Relation(dataset, kind.label(), file.path().toString(), List.of(), null, traits);
  }

  Queries.Description description(Relation relation, List<Column> columns) {
    return new Queries.Description(relation, columns, FileVersion.identity(file.path()), true);
  }

  Relation relation(Dataset dataset, String query) {
    if (dataset.query() != null) {
      throw new Failure("connection " + dataset.connection() + ": a file takes no query");
    }
    Dataset read =
        new Dataset(
            dataset.connection(),
            dataset.table(),
            query,
            dataset.where(),
            dataset.columns(),
            dataset.excludeColumns(),
            null);
    return asNow(read);
  }

  /** What names the CSV file in SQL. */
  String csvSource() {
    return text.copy() != null
        ? "utf8_copy()"
        : pattern(file.path(), "") + (text.isCompressed() ? ", compression = 'gzip'" : "");
  }

  /** DuckDB takes every path as a pattern, and would read data1.csv for data[1].csv. */
  private String pattern(Path path, String ending) {
    return textLiteral(path.toString().replaceAll("[\\[*?]", "[$0]") + ending);
  }
}
