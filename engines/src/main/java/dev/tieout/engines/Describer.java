package dev.tieout.engines;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.suite.Dataset;
import dev.tieout.engines.files.FileDialect;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.Endpoint;
import dev.tieout.engines.sql.RelationSql;
import dev.tieout.engines.sql.Session;
import dev.tieout.engines.sql.TableNames;
import dev.tieout.engines.sql.TimeTravel;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;

/** Finds a dataset's table under the spellings that its name allows, and reads its columns. */
record Describer(Session session, Endpoint endpoint) {

  Queries.Description describe(Dataset written) throws SQLException {
    Dialect dialect = endpoint.dialect();
    Dataset dataset = TimeTravel.clause(written, dialect).isPresent() ? written : written.current();
    if (dialect instanceof FileDialect file) {
      return describe(file.parquet(dataset));
    }
    String table = dataset.table();
    List<List<String>> candidates =
        table == null ? List.of(List.of()) : TableNames.candidates(table, dialect);
    SQLException first = null;
    for (List<String> name : candidates) {
      try {
        String engine = dialect.engine(session.connection());
        return describe(new Relation(dataset, engine, endpoint.address(), name, null));
      } catch (SQLException e) {
        if (!dialect.isUnknownName(e)) {
          throw e;
        }
        first = first == null ? e : first;
        dialect.end(session.connection());
        dialect.begin(session.connection());
      }
    }
    throw new Errors.BeforeAnyRow(requireNonNull(first));
  }

  private Queries.Description describe(Relation relation) throws SQLException {
    Dialect dialect = endpoint.dialect();
    RelationSql sql = new RelationSql(dialect, relation);
    StringJoiner all = new StringJoiner(", ").add("*");
    if (!relation.table().isEmpty()) {
      dialect.invisibleColumns(session, sql.table()).forEach(name -> all.add(dialect.quote(name)));
    }
    String noRows =
        dialect.pushdown().isPresent()
            ? sql.select(all.toString(), List.of()) + " LIMIT 0"
            : sql.select(all.toString(), List.of("1 = 0"));
    return new Queries.Description(relation, dialect.columns(session, noRows));
  }
}
