package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.core.access.Queries;
import dev.tieout.core.connection.Connection;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Dataset;
import dev.tieout.engines.duckdb.DuckDbProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbDialectTest extends DialectContract {
  @Override
  Engine engine() {
    return Engine.DUCKDB;
  }

  @Override
  List<Value> ownValues() {
    return List.of(
        new Value(
            "hugeint",
            "'-170141183460469231731687303715884105727'",
            "-170141183460469231731687303715884105727"),
        new Value("ubigint", "18446744073709551615", "18446744073709551615"),
        new Value("uinteger", "4294967295", "4294967295"),
        new Value("decimal(2,2)", "-0.5", "-0.50"),
        new Value("double", "'-Infinity'", "-Infinity"),
        new Value("blob", "'\\x00\\xFF'", "00ff"),
        new Value("enum('a','b')", "'b'", "b"),
        new Value("timestamp_s", "'2026-01-08 14:05:00'", "2026-01-08 14:05:00.000000"),
        new Value(
            "timestamp_ns", "'2026-01-08 14:05:00.123456789'", "2026-01-08 14:05:00.123456789"),
        new Value("timestamptz", "'2026-01-08 16:22:00+02:17'", "2026-01-08 14:05:00.000000"),
        new Value("timestamptz", "'1500-01-08 14:05:00+00'", "1500-01-08 14:05:00.000000"),
        new Value("timestamp", "'infinity'", "infinity"),
        new Value("int[]", "[1, NULL]", "[1,null]"),
        new Value("decimal(4,1)[]", "[1]", "[1]"),
        new Value("struct(a int)", "{'a': 1}", "{\"a\":1}"));
  }

  @Override
  String endlessQuery() {
    return "SELECT i AS id FROM range(100000000000000) t(i) WHERE hash(i) = 1";
  }

  @Override
  String queryFailingLate() {
    return "SELECT CASE WHEN i = 2999999 THEN error('late') ELSE i END AS id FROM range(3000000) t(i)";
  }

  @Override
  List<String> writingQueries() {
    rig.sql(Side.SOURCE, "CREATE SEQUENCE counter");
    return List.of("SELECT nextval('counter') AS id");
  }

  @Test
  void integersPast64BitsAreNotHashedAlike() {
    rig.source("id int, v hugeint", "1, 18446744073709551616", "2, 0");
    rig.target("id int, v hugeint", "1, 18446744073709551617", "2, 0");

    assertThat(Rig.rows(rig.reconcile("key_columns: [id]", Rig.FINEST)))
        .containsExactly("MODIFIED 1 [v]");
  }

  @Test
  void aServiceReadsNoOtherFile(@TempDir Path folder) throws IOException {
    Path secret = Files.writeString(folder.resolve("secret.csv"), "id\n1\n");
    Connection file =
        Connection.to(new DuckDbProvider.DuckDb(folder.resolve("shop.duckdb").toString()));
    try (Rig maker = new Rig(file, file)) {
      maker.source("id int", "1");
    }
    try (ConnectionPools service =
        ConnectionPools.forService(Map.of("shop", file), (name, rows) -> {})) {
      Queries queries = service.open("shop", Rig.TIMEOUT, new Cancellation());
      Dataset own = new Dataset("shop", "t", null, null, List.of(), List.of(), null);
      assertThat(queries.count(queries.describe(own).relation(), 9)).isEqualTo(1);

      for (String from : List.of("read_csv('%s')", "read_text('%s')", "'%s'", "glob('%s')")) {
        Dataset other =
            new Dataset(
                "shop",
                null,
                "SELECT * FROM " + from.formatted(secret),
                null,
                List.of(),
                List.of(),
                null);
        assertThatThrownBy(() -> queries.count(queries.describe(other).relation(), 9))
            .as(from)
            .isInstanceOf(Failure.class);
      }
    }
  }
}
