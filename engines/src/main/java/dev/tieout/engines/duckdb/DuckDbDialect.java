package dev.tieout.engines.duckdb;

import dev.tieout.core.access.RowSink;
import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.Endpoint;
import dev.tieout.engines.sql.Inspection;
import dev.tieout.engines.sql.KeyLiterals;
import dev.tieout.engines.sql.Pushdown;
import dev.tieout.engines.sql.ResultRows;
import dev.tieout.engines.sql.Session;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** DuckDB, which runs inside this process. */
public class DuckDbDialect implements Dialect {
  public static final String DRIVER = "org.duckdb.DuckDBDriver";

  private static final AtomicLong DATABASES = new AtomicLong();
  private static final Set<String> WIDE_INTEGERS = Set.of("UBIGINT", "HUGEINT", "UHUGEINT");

  private final Pushdown pushdown = new DuckDbPushdown();
  private final boolean confined;

  private final @Nullable DuckDbFile readOnly;

  protected DuckDbDialect(boolean confined) {
    this(confined, null);
  }

  private DuckDbDialect(boolean confined, @Nullable DuckDbFile readOnly) {
    this.confined = confined;
    this.readOnly = readOnly;
  }

  /**
   * The endpoint of a file, or of a new database in memory.
   *
   * @param confined whether SQL is kept from every other file, and from changing that
   */
  public static Endpoint endpoint(Database.DuckDb database, boolean writable, boolean confined) {
    if (database.database().contains(";")) {
      throw new Failure("DuckDB cannot open a path with a semicolon in it");
    }
    DuckDbDialect dialect =
        new DuckDbDialect(
            confined,
            database.inMemory() || writable ? null : new DuckDbFile(Path.of(database.database())));
    return database.inMemory()
        ? inMemory(dialect, database.database())
        : open(dialect, database.database(), database.database(), !writable);
  }

  /** The endpoint of a new database in memory, which reports give this address. */
  protected static Endpoint inMemory(DuckDbDialect dialect, String address) {
    String location = Database.DuckDb.MEMORY + "tieout" + DATABASES.incrementAndGet();
    return open(dialect, address, location, false);
  }

  private static Endpoint open(
      DuckDbDialect dialect, String address, String location, boolean readOnly) {
    Map<String, Secret> properties = new HashMap<>();
    properties.put("jdbc_stream_results", Secret.of("true"));
    properties.put("autoinstall_known_extensions", Secret.of("false"));
    if (readOnly) {
      properties.put("duckdb.read_only", Secret.of("true"));
    }
    properties.put(
        "temp_directory", Secret.of(spillFolder(Integer.toHexString(location.hashCode()))));
    return new Endpoint(
        dialect, address, DRIVER, Secret.of("jdbc:duckdb:" + location), properties, List.of());
  }

  /** A folder that no other open database spills to. */
  static String spillFolder() {
    return spillFolder("n" + DATABASES.incrementAndGet());
  }

  private static String spillFolder(String name) {
    return Path.of(
            System.getProperty("java.io.tmpdir"),
            "tieout-duckdb-" + ProcessHandle.current().pid() + "-" + name)
        .toString();
  }

  @Override
  public Connection connect(Dial dial) throws SQLException {
    return readOnly == null ? dial.with(Map.of()) : readOnly.connect(dial);
  }

  /** An open file is locked against its loader, so a service keeps none open between queries. */
  @Override
  public boolean reusesSessions() {
    return readOnly == null || !confined;
  }

  @Override
  public boolean isCurrent(Connection connection) {
    return readOnly == null || readOnly.isCurrent(connection);
  }

  @Override
  public Inspection inspection() {
    return new DuckDbInspection(readOnly);
  }

  @Override
  public String engine(Connection connection) {
    return "duckdb";
  }

  @Override
  public Optional<Pushdown> pushdown() {
    return Optional.of(pushdown);
  }

  /** Settings belong to the database, which all of its sessions share; the first one sets them. */
  @Override
  public void prepare(Connection connection, boolean forScripts) throws SQLException {
    Session session = new Session(connection);
    synchronized (DuckDbDialect.class) {
      if ("true".equals(session.firstRow("SELECT current_setting('lock_configuration')").get(0))) {
        return;
      }
      session.execute("SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'");
      configure(session);
      if (confined) {
        session.execute("SET enable_external_access = false; SET lock_configuration = true");
      }
    }
  }

  /** Runs before the settings are locked. */
  protected void configure(Session session) throws SQLException {}

  @Override
  public void begin(Connection connection) throws SQLException {
    new Session(connection).execute("BEGIN TRANSACTION READ ONLY");
  }

  @Override
  public void end(Connection connection) throws SQLException {
    new Session(connection).execute("ROLLBACK");
  }

  @Override
  public void abort(Connection connection) throws SQLException {
    connection.close();
  }

  @Override
  public String timeLiteral(String text) {
    boolean nanoseconds = text.length() > "2000-01-01 00:00:00.000000".length();
    return nanoseconds ? "TIMESTAMP_NS " + textLiteral(text) : Dialect.super.timeLiteral(text);
  }

  @Override
  public Optional<KeyLiterals> keyLiterals() {
    return Optional.of(hex -> "from_hex('" + hex + "')");
  }

  @Override
  public ColumnType type(ResultSetMetaData columns, int index) throws SQLException {
    String name = columns.getColumnTypeName(index);
    if (name.startsWith("DECIMAL(") && name.endsWith(")")) {
      return new ColumnType(Kind.DECIMAL, name, columns.getScale(index));
    }
    return switch (name) {
      case "BOOLEAN" -> ColumnType.of(Kind.BOOLEAN, name);
      case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT" ->
          ColumnType.of(Kind.INTEGER, name);
      case "UTINYINT", "USMALLINT", "UINTEGER", "UBIGINT", "UHUGEINT" ->
          ColumnType.of(Kind.INTEGER, name);
      case "FLOAT" -> ColumnType.of(Kind.SINGLE, name);
      case "DOUBLE" -> ColumnType.of(Kind.DOUBLE, name);
      case "VARCHAR", "ENUM" -> ColumnType.of(Kind.TEXT, name);
      case "UUID" -> ColumnType.of(Kind.UUID, name);
      case "JSON" -> ColumnType.of(Kind.JSON, name);
      case "BLOB" -> ColumnType.of(Kind.BINARY, name);
      case "DATE" -> ColumnType.of(Kind.DATE, name);
      case "TIMESTAMP_S" -> new ColumnType(Kind.TIMESTAMP, name, 0);
      case "TIMESTAMP_MS" -> new ColumnType(Kind.TIMESTAMP, name, 3);
      case "TIMESTAMP" -> new ColumnType(Kind.TIMESTAMP, name, 6);
      case "TIMESTAMP_NS" -> new ColumnType(Kind.TIMESTAMP, name, 9);
      case "TIMESTAMP WITH TIME ZONE" -> new ColumnType(Kind.INSTANT, name, 6);
      case "TIME" -> new ColumnType(Kind.TIME, name, 6);
      case "TIME_NS" -> new ColumnType(Kind.TIME, name, 9);
      default ->
          ColumnType.of(
              name.startsWith("ENUM(") && name.endsWith(")") ? Kind.TEXT : Kind.OTHER, name);
    };
  }

  /** The sum of a UHUGEINT would be a double. */
  @Override
  public String summable(String value, ColumnType type) {
    return type.name().equals("UHUGEINT")
        ? "CAST(" + value + " AS HUGEINT)"
        : Dialect.super.summable(value, type);
  }

  @Override
  public String asText(String value, ColumnType type) {
    return "CAST(" + value + " AS VARCHAR)";
  }

  /** A round trip through bytes sheds the column's collation. */
  @Override
  public String inCodePointOrder(String value, ColumnType type) {
    return "decode(encode(" + asText(value, type) + "))";
  }

  @Override
  public String readable(String value, ColumnType type) {
    return switch (type.kind()) {
      case BOOLEAN -> asNumber(value, type);
      case SINGLE -> asDouble(value);
      case INTEGER, DECIMAL, DOUBLE, BINARY -> value;
      case INSTANT -> asText(pushdown.inUtc(value, type), type);
      case TEXT, PADDED_TEXT, UUID, JSON, DATE, TIMESTAMP, TIME, OTHER -> asText(value, type);
    };
  }

  @Override
  public void stream(Session session, String sql, List<ColumnType> types, RowSink sink)
      throws SQLException {
    List<ResultRows.CellReader> readers =
        types.stream()
            .map(type -> ResultRows.reader(type.kind(), fitsLong(type), ResultRows.THROUGH_STRING))
            .toList();
    session.withResult(
        sql,
        result -> {
          ResultRows.copy(session, result, readers, sink);
          return result;
        });
    checkComplete(session, sql);
  }

  /** The driver ends a streamed result at an error as if no rows were left. */
  private void checkComplete(Session session, String sql) throws SQLException {
    String rows = " FROM (" + sql + ")";
    try {
      if (session.query("SELECT COUNT(*)" + rows, row -> row.getLong(1)).get(0) == session.rows()) {
        return;
      }
    } catch (SQLException expected) {
      // The error has aborted the transaction.
      end(session.connection());
      begin(session.connection());
    }
    session.firstRow("SELECT MAX(hash(COLUMNS(*)))" + rows); // meets the error before any row
    throw new SQLException("a query ended early, or gives other rows each time it runs");
  }

  private static boolean fitsLong(ColumnType type) {
    return !WIDE_INTEGERS.contains(type.name());
  }
}
