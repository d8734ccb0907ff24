package dev.tieout.engines;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.access.Checksum.Hash;
import dev.tieout.core.connection.Connection;
import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.side.Side;
import dev.tieout.engines.snowflake.SnowflakeProvider;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The contract on the account that TIEOUT_TEST_SNOWFLAKE_* name, in schemas that it then drops. */
@Tag("account")
class SnowflakeAccountTest extends DialectContract {
  private static final String PREFIX = "TIEOUT_TEST_SNOWFLAKE_";

  private final Snowflake snowflake = new Snowflake();

  private static final class Snowflake implements EngineUnderTest {
    private final List<String> schemas = new ArrayList<>();

    @Override
    public Database createDatabase() {
      String schema = stored("tieout_test_" + UUID.randomUUID().toString().replace("-", ""));
      execute("CREATE TRANSIENT SCHEMA " + schema);
      schemas.add(schema);
      return block(schema);
    }

    @Override
    public Set<Hash> hashes() {
      return Set.of(Hash.MD5, Hash.SHA256);
    }

    /** A VARIANT cannot stand in VALUES, so it has a test of its own. */
    @Override
    public Set<Capability> lacks() {
      return Set.of(Capability.JSON, Capability.RANGES);
    }

    @Override
    public Map<String, String> spellings() {
      return Map.of(
          "float(24)", "float",
          "caseless text", "text COLLATE 'en-ci'",
          "time", "time(6)",
          "timestamp", "timestamp_ntz(6)",
          "timestamp(3)", "timestamp_ntz(3)",
          "timestamptz", "timestamp_tz(6)");
    }

    @Override
    public String stored(String name) {
      return name.toUpperCase(Locale.ROOT);
    }

    @Override
    public String series(int count) {
      return "(SELECT ROW_NUMBER() OVER (ORDER BY SEQ8()) AS i FROM TABLE(GENERATOR(ROWCOUNT => %s))) numbers"
          .formatted(count);
    }

    @Override
    public String later(String kind, String start, String amount) {
      String unit = kind.equals("DATE") ? "DAY" : "SECOND";
      return "DATEADD(%s, %s, %s '%s')".formatted(unit, amount, kind, start);
    }
  }

  @AfterAll
  void dropSchemas() {
    snowflake.schemas.forEach(schema -> execute("DROP SCHEMA " + schema));
  }

  @Override
  EngineUnderTest engine() {
    return snowflake;
  }

  @Override
  List<Value> ownValues() {
    return List.of(
        new Value("double", "'NaN'", "NaN"),
        new Value("binary", "X'00ff'", "00ff"),
        new Value("timestamptz", "'2026-01-08 16:22:00 +02:17'", "2026-01-08 14:05:00.000000"),
        new Value(
            "timestamp_ltz(6)", "'2026-01-08 16:05:00 +02:00'", "2026-01-08 14:05:00.000000"));
  }

  @Override
  String endlessQuery() {
    return "SELECT SYSTEM$WAIT(600) AS id FROM " + snowflake.series(1);
  }

  @Override
  String queryFailingLate() {
    return "SELECT 1 / (i - 300000) AS id FROM " + snowflake.series(300_000);
  }

  @Override
  List<String> writingQueries() {
    return List.of("INSERT INTO t SELECT id FROM t");
  }

  @Test
  void onlyEqualValuesHashAlikeHereAndInPostgres() {
    ChecksumSoundnessTest.check(Engine.POSTGRES, snowflake, new Random(1));
  }

  @Test
  void variantsCompareAsJson() {
    for (Side side : Side.values()) {
      rig.table(side, "id int, v variant");
      rig.sql(
          side,
          "INSERT INTO t SELECT 1, PARSE_JSON('[1]') UNION ALL SELECT 2, PARSE_JSON('%s')"
              .formatted(side.of("1", "\"1\"")));
    }

    assertThat(Rig.rows(rig.reconcile(KEY, Rig.FINEST))).containsExactly("MODIFIED 2 [V]");
  }

  private static void execute(String sql) {
    Connection account = Connection.to(block(null));
    try (Rig rig = new Rig(account, account)) {
      rig.sql(Side.SOURCE, sql);
    }
  }

  private static Database block(String schema) {
    String keyFile = System.getenv(PREFIX + "PRIVATE_KEY_FILE");
    return new SnowflakeProvider.Snowflake(
        required("ACCOUNT"),
        null,
        443,
        required("WAREHOUSE"),
        System.getenv(PREFIX + "ROLE"),
        List.of(required("DATABASE")),
        schema,
        required("USER"),
        secret("PASSWORD"),
        Secret.EMPTY,
        keyFile == null ? null : Path.of(keyFile),
        secret("PRIVATE_KEY_PASSPHRASE"),
        null,
        "tieout-test",
        Map.of());
  }

  private static String required(String name) {
    return requireNonNull(System.getenv(PREFIX + name), "set " + PREFIX + name);
  }

  private static Secret secret(String name) {
    return Secret.of(requireNonNullElse(System.getenv(PREFIX + name), ""));
  }
}
