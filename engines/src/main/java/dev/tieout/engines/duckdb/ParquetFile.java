package dev.tieout.engines.duckdb;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.TextFile;
import dev.tieout.core.suite.Dataset;
import dev.tieout.engines.query.RelationSql;
import dev.tieout.engines.spi.BeforeAnyRow;
import dev.tieout.engines.spi.SessionLender;
import dev.tieout.engines.spi.TableFile;
import java.sql.SQLException;
import java.util.Optional;

/** A Parquet file, or a folder of them, as a side. */
record ParquetFile(FileDialect dialect, SessionLender sessions) implements TableFile {
  @Override
  public Queries.Description describe(Dataset dataset) {
    return sessions.use(
        session -> {
          Relation rows = dialect.parquet(dataset);
          try {
            return dialect.description(
                rows, dialect.columns(session, new RelationSql(dialect, rows).noRows("*")));
          } catch (SQLException e) {
            throw new BeforeAnyRow(e, text -> true);
          }
        });
  }

  @Override
  public Relation asNow(Dataset dataset) {
    return dialect.asNow(dataset);
  }

  @Override
  public Optional<TextFile> asText() {
    return Optional.empty();
  }
}
