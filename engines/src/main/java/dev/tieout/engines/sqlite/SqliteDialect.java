package dev.tieout.engines.sqlite;

import static dev.tieout.engines.sql.TypeTable.AS_IS;

import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.engines.sql.Endpoint;
import dev.tieout.engines.sql.FileVersion;
import dev.tieout.engines.sql.Inspection;
import dev.tieout.engines.sql.ResultRows;
import dev.tieout.engines.sql.Session;
import dev.tieout.engines.sql.SqlScanner;
import dev.tieout.engines.sql.TableDrivenDialect;
import dev.tieout.engines.sql.TypeTable;
import dev.tieout.engines.sql.TypeTable.Scale;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/**
 * SQLite, which has no hash function and so is streamed. It enforces no declared type, length or
 * scale: a column's type only says how {@link StoredValues} reads the values that fit it.
 */
final class SqliteDialect extends TableDrivenDialect {
  private static final String EVERY_DIGIT = "0000-00-00 00:00:00.000000000";

  /** After the names that applications give a meaning, SQLite's own rules of affinity. */
  private static final TypeTable TYPES =
      new TypeTable(AS_IS)
          .add("BOOL(EAN)?", Kind.BOOLEAN)
          .add("DATE", Kind.DATE)
          .add("(DATETIME|TIMESTAMP).*", Kind.TIMESTAMP, Scale.of(9), AS_IS)
          .add("TIME", Kind.TIME, Scale.of(9), AS_IS)
          .add("JSON", Kind.JSON)
          .add(".*INT.*", Kind.INTEGER)
          .add(".*(CHAR|CLOB|TEXT).*|STRING|UUID|GUID", Kind.TEXT)
          .add(".*(BLOB|BINARY).*", Kind.BINARY)
          .add(".*(REAL|FLOA|DOUB).*", Kind.DOUBLE)
          .add(".*", Kind.DECIMAL);

  SqliteDialect() {
    super("sqlite", SqlScanner.Syntax.SQLITE, TYPES);
  }

  @Override
  protected boolean readsInTransaction() {
    return false;
  }

  /** An open session would go on reading a file that was replaced. */
  @Override
  public boolean reusesSessions() {
    return false;
  }

  @Override
  public Inspection inspection() {
    return new Inspection() {
      @Override
      public Whereabouts locate(Session session, Endpoint endpoint, List<String> table)
          throws SQLException {
        String file =
            session.firstRow("SELECT file FROM pragma_database_list WHERE seq = 0").get(0);
        String name = table.isEmpty() ? "" : table.get(table.size() - 1);
        return new Whereabouts(
            FileVersion.identity(Path.of(String.valueOf(file))), name.toLowerCase(Locale.ROOT));
      }
    };
  }

  @Override
  public void prepare(Connection connection, boolean forScripts) throws SQLException {
    if (!forScripts) {
      new Session(connection).execute("PRAGMA query_only = ON");
    }
  }

  /** A name in double quotes that is no column's would be taken for a text. */
  @Override
  public String quote(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  @Override
  public String asNumber(String value, ColumnType type) {
    return value;
  }

  @Override
  public boolean groupsText() {
    return false;
  }

  /** It adds decimals as floats, and counts text as zero. */
  @Override
  public boolean sumsExactly() {
    return false;
  }

  @Override
  public String inCodePointOrder(String value, ColumnType type) {
    return "CAST(" + value + " AS TEXT) COLLATE BINARY";
  }

  /** ISO text sorts by time once it is in UTC, with one separator and every digit written. */
  @Override
  public String inTimeOrder(String value) {
    // SQLite's own conversion keeps only milliseconds, so it is given no seconds.
    String inUtc =
        ("CASE WHEN %1$s GLOB '*:*[+-][0-9][0-9]:[0-9][0-9]'"
                + " THEN strftime('%%Y-%%m-%%d %%H:%%M', substr(%1$s, 1, 16) || substr(%1$s, -6))"
                + " || substr(%1$s, 17, length(%1$s) - 22)"
                + " ELSE rtrim(replace(%1$s, 'T', ' '), 'Z') END")
            .formatted(value);
    return ("CASE WHEN %1$s GLOB '[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]*'"
            + " THEN COALESCE(%2$s || substr('%3$s', length(%2$s) + 1), %1$s) ELSE %1$s END")
        .formatted(value, inUtc, EVERY_DIGIT);
  }

  @Override
  public String timeLiteral(String text) {
    return textLiteral(text);
  }

  @Override
  protected ResultRows.CellReader reader(ColumnType type) {
    return new StoredValues(type);
  }
}
