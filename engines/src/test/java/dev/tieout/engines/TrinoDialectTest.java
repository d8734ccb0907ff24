package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.access.Checksum.Hash;
import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.engines.trino.TrinoProvider;
import dev.tieout.testservers.HeavyServers;
import dev.tieout.testservers.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TrinoDialectTest extends HeavyDialectContract {

  private static final class Trino implements EngineUnderTest {
    @Override
    public Database createDatabase() {
      TestDatabase db = HeavyServers.trino();
      return new TrinoProvider.Trino(
          db.host(),
          db.port(),
          List.of("memory"),
          db.name(),
          db.user(),
          Secret.EMPTY,
          true,
          Map.of());
    }

    @Override
    public Set<Hash> hashes() {
      return Set.of(Hash.MD5, Hash.SHA256);
    }

    @Override
    public Set<Capability> lacks() {
      return Set.of(Capability.RANGES, Capability.INTROSPECTION);
    }

    @Override
    public Map<String, String> spellings() {
      return Map.of(
          "float(24)", "real",
          "text", "varchar",
          "caseless text", "varchar",
          "time", "time(6)",
          "timestamp", "timestamp(6)",
          "timestamptz", "timestamp(6) with time zone");
    }

    @Override
    public String literal(String literal, String type) {
      if (type.equals("date")) {
        return "CAST(" + literal(literal, "timestamp(6)") + " AS date)";
      }
      return type.equals("json") && !literal.equals("NULL")
          ? "JSON " + literal
          : "CAST(" + literal + " AS " + type + ")";
    }

    @Override
    public String series(int count) {
      return ("(SELECT a * 1000 + b AS i FROM UNNEST(sequence(0, %s)) x(a),"
              + " UNNEST(sequence(1, 1000)) y(b) WHERE a * 1000 + b <= %s) numbers")
          .formatted(count / 1000, count);
    }
  }

  @Override
  EngineUnderTest engine() {
    return new Trino();
  }

  @Override
  List<Value> ownValues() {
    return List.of(
        new Value("decimal(2,2)", "-0.5", "-0.50"),
        new Value("double", "nan()", "NaN"),
        new Value("real", "-infinity()", "-Infinity"),
        new Value("char(5)", "'ab'", "ab"),
        new Value("varbinary", "X'00ff'", "00ff"),
        new Value("timestamp(0)", "'2026-01-10 14:00:00'", "2026-01-10 14:00:00.000000"),
        new Value(
            "timestamp(9)", "'2026-01-08 14:05:00.123456789'", "2026-01-08 14:05:00.123456789"),
        new Value(
            "timestamp(12)",
            "'2026-01-08 14:05:00.000000000001'",
            "2026-01-08 14:05:00.000000000001"),
        new Value("timestamptz", "'2026-01-08 16:22:00 +02:17'", "2026-01-08 14:05:00.000000"),
        new Value(
            "timestamp(3) with time zone",
            "'2026-01-08 19:50:00 Asia/Kathmandu'",
            "2026-01-08 14:05:00.000000"),
        new Value("ipaddress", "'::1'", "::1"),
        new Value("array(varchar)", "ARRAY['a, b', NULL]", "[\"a, b\",null]"),
        new Value("map(varchar, int)", "MAP(ARRAY['b', 'a'], ARRAY[1, 2])", "{\"a\":2,\"b\":1}"),
        new Value("row(a int)", "ROW(NULL)", "{\"a\":null}"));
  }

  @Override
  String endlessQuery() {
    return "SELECT orderkey AS id FROM tpch.sf1000.lineitem WHERE comment = 'none'";
  }

  @Override
  String queryFailingLate() {
    return "SELECT 1 / (i - 300000) AS id FROM " + engine().series(300_000);
  }

  @Override
  List<String> writingQueries() {
    return List.of("INSERT INTO t SELECT id FROM t");
  }

  @Test
  void aRowTooLongToHashIsFetched() {
    for (Side side : Side.values()) {
      rig.table(
          side,
          "id int, x varchar, y varchar",
          "1, rpad('', 900000, 'x'), rpad('', 900000, " + side.of("'y')", "'z')"));
    }

    ReconciliationReport report = rig.reconcile(KEY, "hash_algorithm: md5");

    assertThat(Rig.rows(report)).containsExactly("MODIFIED 1 [y]");
    assertThat(report.terms().strategy().method()).isEqualTo("checksum");
  }
}
