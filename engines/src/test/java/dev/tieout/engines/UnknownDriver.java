package dev.tieout.engines;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.sqlite.JDBC;

/** SQLite's driver under a name that no dialect knows. */
public final class UnknownDriver extends JDBC {
  static final String SCHEME = "jdbc:unknown:";

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith(SCHEME);
  }

  @Override
  public Connection connect(String url, Properties properties) throws SQLException {
    return super.connect(url.replace(SCHEME, PREFIX), properties);
  }
}
