package dev.tieout.engines.db2;

import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.Introspection;
import dev.tieout.engines.spi.Session;
import java.sql.SQLException;
import java.util.List;

/** What Db2's catalog says of a table. No test has run this SQL on a server. */
record Db2Introspection(Dialect dialect) implements Introspection {

  /** The table of that name, or the one that an alias stands for. */
  private static final String NAMED =
      """
      (tabschema, tabname) IN (SELECT COALESCE(base_tabschema, tabschema), COALESCE(base_tabname, tabname)
      FROM syscat.tables WHERE tabschema = %s AND tabname = %s)""";

  @Override
  public List<String> invisibleColumns(Session session, List<String> table) throws SQLException {
    return session.texts(
        "SELECT colname FROM syscat.columns WHERE hidden = 'I' AND "
            + named(table)
            + " ORDER BY colno");
  }

  /** Access control by row, or by both row and column. */
  @Override
  public boolean hasRowPolicy(Session session, List<String> table) throws SQLException {
    return !session
        .texts("SELECT tabname FROM syscat.tables WHERE control IN ('R', 'B') AND " + named(table))
        .isEmpty();
  }

  private String named(List<String> table) {
    int last = table.size() - 1;
    return NAMED.formatted(
        last == 0 ? "CURRENT SCHEMA" : dialect.textLiteral(table.get(last - 1)),
        dialect.textLiteral(table.get(last)));
  }
}
