package dev.tieout.bench;

import dev.tieout.testservers.TestDatabase;
import java.util.concurrent.CompletableFuture;

/** The benchmark table, the same in PostgreSQL and MariaDB: six columns, about 75 bytes a row. */
record Invoices(TestDatabase database) {
  /** Accounts are scattered evenly over this many values, so a bound on them picks random rows. */
  static final int ACCOUNTS = 1_000_003;

  /**
   * A kind of key: its type and its value in terms of the row number {@code n}.
   *
   * @param columns the key's columns, of {@code id} and {@code account}
   */
  record Key(String name, String type, String value, String columns, boolean indexed) {
    static final Key PLAIN = new Key("bigint", "bigint", "n", "id", true);
    static final Key TEXT = new Key("text", "varchar(32)", "md5(concat(n))", "id", true);
  }

  static Invoices create(TestDatabase database, int rows, Key key) {
    return create(database, rows, key, 1, 1);
  }

  /** Only the rows from this number on, in these steps. */
  static Invoices create(TestDatabase database, int rows, Key key, int first, int step) {
    Invoices table = new Invoices(database);
    boolean postgres = table.inPostgres();
    String primaryKey = "PRIMARY KEY (" + key.columns() + ")";
    String columns =
        "id %s, account int, total decimal(12,2), state varchar(12), issued %s, memo text"
            .formatted(key.type(), postgres ? "timestamp" : "datetime(6)");
    String values =
        """
        %s, n * 7001 %% %d, n * 90001 %% 10000000 / 100.0,
        CASE n %% 4 WHEN 0 THEN 'draft' WHEN 1 THEN 'sent' WHEN 2 THEN 'settled' ELSE 'void' END,
        TIMESTAMP '2025-01-01 00:00:00' + %s, CASE WHEN n %% 5 > 0 THEN md5(concat(n)) END"""
            .formatted(
                postgres ? "CAST(" + key.value() + " AS " + key.type() + ")" : key.value(),
                ACCOUNTS,
                postgres ? "n * INTERVAL '5.000113 seconds'" : "INTERVAL n * 5000113 MICROSECOND");
    if (postgres) {
      database.execute(
          "CREATE UNLOGGED TABLE invoices (" + columns + ")",
          "INSERT INTO invoices SELECT "
              + values
              + " FROM generate_series(%s::bigint, %s, %s) n".formatted(first, rows, step),
          key.indexed() ? "ALTER TABLE invoices ADD " + primaryKey : "",
          "VACUUM ANALYZE invoices");
    } else {
      database.execute(
          "CREATE TABLE invoices (" + columns + (key.indexed() ? ", " + primaryKey : "") + ")",
          "SET unique_checks = 0, foreign_key_checks = 0",
          "INSERT INTO invoices SELECT "
              + values
              + " FROM (SELECT CAST(seq AS SIGNED) n FROM seq_%s_to_%s_step_%s) numbers"
                  .formatted(first, rows, step)
              + (key.indexed() ? " ORDER BY " + (key.columns().equals("id") ? "1" : "2, 1") : ""),
          "ANALYZE TABLE invoices");
    }
    return table;
  }

  /** Changes the rows of the accounts below the bound, and returns how many they are. */
  long change(int accountsBelow) {
    String rows = " WHERE account < " + accountsBelow;
    database.execute("UPDATE invoices SET total = total + 1" + rows);
    return Long.parseLong(database.value("SELECT COUNT(*) FROM invoices" + rows));
  }

  /** The yardstick: one MD5 query on each side, both at once. It names no row. */
  static double textbookSeconds(Invoices source, Invoices target) {
    long start = System.nanoTime();
    CompletableFuture<String> other =
        CompletableFuture.supplyAsync(target::textbookChecksum, work -> new Thread(work).start());
    Workshop.check(source.textbookChecksum().equals(other.join()), "equal tables");
    return Workshop.secondsSince(start);
  }

  void drop() {
    database.execute("DROP TABLE invoices");
  }

  String engine() {
    return inPostgres() ? "postgres" : "mariadb";
  }

  /** The connection, as a suite file gives it. */
  String connection(int port, int parallelism) {
    return "{parallelism: %d, %s: {host: %s, port: %d, database: %s, username: %s, password: '%s', allow_insecure: true}}"
        .formatted(
            parallelism,
            engine(),
            database.host(),
            port,
            database.name(),
            database.user(),
            database.password());
  }

  String connection() {
    return connection(database.port(), 8);
  }

  /**
   * How many rows the server has read by scanning: of this table in PostgreSQL, and of any in
   * MariaDB.
   */
  long rowsScanned() throws InterruptedException {
    Thread.sleep(1500); // PostgreSQL's sessions report as they end
    return Long.parseLong(
        database.value(
            inPostgres()
                ? "SELECT seq_tup_read FROM pg_stat_user_tables WHERE relname = 'invoices'"
                : "SELECT SUM(VARIABLE_VALUE) FROM information_schema.GLOBAL_STATUS WHERE VARIABLE_NAME IN ('HANDLER_READ_RND_NEXT', 'HANDLER_READ_NEXT')"));
  }

  private String textbookChecksum() {
    String issued = inPostgres() ? "to_char(issued, 'YYYY-MM-DD HH24:MI:SS.US')" : "issued";
    String hex =
        "substr(md5(concat_ws('|', id, account, total, state, "
            + issued
            + ", coalesce(memo, '~'))), 18)";
    String number =
        inPostgres()
            ? "('x' || " + hex + ")::bit(60)::bigint"
            : "cast(conv(" + hex + ", 16, 10) AS unsigned)";
    return database.value("SELECT sum(" + number + "), count(*) FROM invoices");
  }

  private boolean inPostgres() {
    return database.jdbcUrl().startsWith("jdbc:postgresql");
  }
}
