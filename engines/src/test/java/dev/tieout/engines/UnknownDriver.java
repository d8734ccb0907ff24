package dev.tieout.engines;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import org.sqlite.JDBC;

/** SQLite's driver under a name that no dialect knows. */
public final class UnknownDriver extends JDBC {
  static final String SCHEME = "jdbc:unknown:";

  /** Each query that was sent, with the most rows that it asked the driver for. */
  static final List<String> QUERIES = new CopyOnWriteArrayList<>();

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith(SCHEME);
  }

  @Override
  public Connection connect(String url, Properties properties) throws SQLException {
    return noting(Connection.class, super.connect(url.replace(SCHEME, PREFIX), properties));
  }

  private static <T> T noting(Class<T> type, T real) {
    InvocationHandler calls =
        (proxy, method, arguments) -> {
          if (method.getName().equals("executeQuery")) {
            QUERIES.add(arguments[0] + ", max " + ((Statement) real).getMaxRows());
          }
          try {
            Object result = method.invoke(real, arguments);
            return method.getName().equals("createStatement")
                ? noting(Statement.class, (Statement) result)
                : result;
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        };
    return type.cast(
        Proxy.newProxyInstance(UnknownDriver.class.getClassLoader(), new Class<?>[] {type}, calls));
  }
}
