package dev.tieout.engines;

import dev.tieout.core.access.Checksum.Hash;
import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.Secret;
import dev.tieout.engines.duckdb.DuckDbProvider;
import dev.tieout.engines.mariadb.MariaDbProvider;
import dev.tieout.engines.postgres.PostgresProvider;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** The engines that every build tests in all pairings, each a real one. */
enum Engine implements EngineUnderTest {
  POSTGRES,
  MARIADB,
  DUCKDB;

  @Override
  public Database createDatabase() {
    return switch (this) {
      case POSTGRES -> {
        TestDatabase db = TestServers.postgres().createDatabase();
        yield new PostgresProvider.Postgres(
            db.host(), db.port(), db.name(), db.user(), Secret.of(db.password()), true, Map.of());
      }
      case MARIADB ->
          new MariaDbProvider.MariaDb(mySqlBlock(TestServers.mariaDb().createDatabase()));
      case DUCKDB -> new DuckDbProvider.DuckDb(Database.MEMORY);
    };
  }

  static MariaDbProvider.MySqlServer mySqlBlock(TestDatabase db) {
    return new MariaDbProvider.MySqlServer(
        db.host(), db.port(), db.name(), db.user(), Secret.of(db.password()), true, Map.of());
  }

  @Override
  public Set<Hash> hashes() {
    return this == MARIADB
        ? Set.of(Hash.MD5, Hash.SHA256)
        : Set.of(Hash.NATIVE, Hash.MD5, Hash.SHA256);
  }

  @Override
  public Map<String, String> spellings() {
    return pick(
        Map.of("caseless text", "text"),
        Map.of(
            "caseless text", "text COLLATE utf8mb4_general_ci",
            "time", "time(6)",
            "timestamp", "datetime(6)",
            "timestamp(3)", "datetime(3)",
            "timestamptz", "timestamp(6) NULL"),
        Map.of("caseless text", "varchar COLLATE NOCASE", "timestamp(3)", "timestamp_ms"));
  }

  @Override
  public String quote(String name) {
    return this == MARIADB
        ? '`' + name.replace("`", "``") + '`'
        : EngineUnderTest.super.quote(name);
  }

  @Override
  public String later(String kind, String start, String amount) {
    String standard = EngineUnderTest.super.later(kind, start, amount);
    return this == MARIADB ? standard.replaceAll("'1' (\\w+) \\* (.*)", "$2 $1") : standard;
  }

  @Override
  public List<String> indexing() {
    return List.of("CREATE INDEX t_k ON t (k)", pick("ANALYZE t", "ANALYZE TABLE t", "ANALYZE t"));
  }

  <T> T pick(T postgres, T mariaDb, T duckDb) {
    return switch (this) {
      case POSTGRES -> postgres;
      case MARIADB -> mariaDb;
      case DUCKDB -> duckDb;
    };
  }

  /** The type of a wall clock with microseconds. */
  String wallClock() {
    return type("timestamp");
  }

  @Override
  public String series(int count) {
    return pick(
        "(SELECT CAST(i AS bigint) AS i FROM generate_series(1, " + count + ") i) numbers",
        "(SELECT CAST(seq AS SIGNED) AS i FROM seq_1_to_" + count + ") numbers",
        "range(1, " + (count + 1) + ") numbers(i)");
  }

  /** Every source with every target. */
  static Stream<Arguments> pairings() {
    return Stream.of(values()).flatMap(s -> Stream.of(values()).map(t -> Arguments.of(s, t)));
  }
}
