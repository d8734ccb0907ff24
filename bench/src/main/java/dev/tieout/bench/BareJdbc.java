package dev.tieout.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Reads every value of the benchmark table: {@code USER PASSWORD URL...}. */
public final class BareJdbc {
  private BareJdbc() {}

  public static void main(String[] arguments) throws SQLException {
    for (int url = 2; url < arguments.length; url++) {
      try (Connection connection =
              DriverManager.getConnection(arguments[url], arguments[0], arguments[1]);
          Statement statement = connection.createStatement();
          ResultSet rows = statement.executeQuery("SELECT * FROM invoices")) {
        while (rows.next()) {
          for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
            rows.getString(column);
          }
        }
      }
    }
  }
}
