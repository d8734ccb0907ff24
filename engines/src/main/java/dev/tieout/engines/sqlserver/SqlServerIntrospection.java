package dev.tieout.engines.sqlserver;

import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.Introspection;
import dev.tieout.engines.spi.Session;
import java.sql.SQLException;
import java.util.List;

/** What SQL Server's catalog says of a table. No test has run this SQL on a server. */
record SqlServerIntrospection(Dialect dialect) implements Introspection {

  /** The internal columns of a graph table are hidden too, and cannot be selected. */
  private static final String HIDDEN =
      """
      SELECT name FROM %ssys.columns WHERE object_id = OBJECT_ID(%s) AND is_hidden = 1
      AND name NOT LIKE 'graph[_]id[_]%%' AND name NOT LIKE 'from[_]%%id[_]%%'
      AND name NOT LIKE 'to[_]%%id[_]%%' ORDER BY column_id""";

  private static final String POLICIES =
      """
      SELECT 1 FROM %1$ssys.security_predicates f JOIN %1$ssys.security_policies p
      ON p.object_id = f.object_id
      WHERE f.target_object_id = OBJECT_ID(%2$s) AND f.predicate_type = 0 AND p.is_enabled = 1""";

  /** A server from before 2016 has neither hidden columns nor policies. */
  private static final String RECENT =
      "SELECT 1 WHERE OBJECT_ID('sys.security_policies') IS NOT NULL";

  @Override
  public List<String> invisibleColumns(Session session, List<String> table) throws SQLException {
    return ask(session, HIDDEN, table);
  }

  @Override
  public boolean hasRowPolicy(Session session, List<String> table) throws SQLException {
    return !ask(session, POLICIES, table).isEmpty();
  }

  private List<String> ask(Session session, String query, List<String> table) throws SQLException {
    if (session.texts(RECENT).isEmpty()) {
      return List.of();
    }
    String database = table.size() == 3 ? dialect.quote(table.get(0)) + "." : "";
    return session.texts(query.formatted(database, dialect.textLiteral(dialect.quote(table))));
  }
}
