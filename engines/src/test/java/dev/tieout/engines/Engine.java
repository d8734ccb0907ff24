package dev.tieout.engines;

import dev.tieout.core.suite.Database;
import dev.tieout.core.suite.Secret;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** The engines that tests run on, each a real one. */
enum Engine {
  POSTGRES,
  MARIADB,
  DUCKDB;

  /** A new, empty database. */
  Database createDatabase() {
    return switch (this) {
      case POSTGRES -> {
        TestDatabase db = TestServers.postgres().createDatabase();
        yield new Database.Postgres(
            db.host(), db.port(), db.name(), db.user(), Secret.of(db.password()), true, Map.of());
      }
      case MARIADB -> {
        TestDatabase db = TestServers.mariaDb().createDatabase();
        yield new Database.MariaDb(
            new Database.MySqlServer(
                db.host(),
                db.port(),
                db.name(),
                db.user(),
                Secret.of(db.password()),
                true,
                Map.of()));
      }
      case DUCKDB -> new Database.DuckDb(Database.DuckDb.MEMORY);
    };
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
    return pick("timestamp", "datetime(6)", "timestamp");
  }

  /** A row source with one column, {@code i}, from 1 to the count. */
  String series(int count) {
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
