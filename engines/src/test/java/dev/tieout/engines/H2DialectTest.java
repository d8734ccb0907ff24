package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.core.access.Checksum;
import dev.tieout.core.connection.Connection;
import dev.tieout.core.connection.Database;
import dev.tieout.core.json.Json;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.core.verdict.ReconciliationReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An engine that only the tests add, in the way that CONTRIBUTING.md describes. */
class H2DialectTest extends DialectContract {
  @TempDir static Path folder;

  private static final class H2 implements EngineUnderTest {
    @Override
    public Database createDatabase() {
      return Blocks.connection("h2: {database: '" + folder.resolve("db" + UUID.randomUUID()) + "'}")
          .database();
    }

    @Override
    public Set<Checksum.Hash> hashes() {
      return Set.of();
    }

    @Override
    public Set<Capability> lacks() {
      return Set.of(Capability.INTROSPECTION);
    }

    @Override
    public Map<String, String> spellings() {
      return Map.of(
          "caseless text",
          "varchar_ignorecase",
          "time",
          "time(6)",
          "timestamptz",
          "timestamp with time zone");
    }

    @Override
    public String literal(String literal, String type) {
      return type.equals("json") && !literal.equals("NULL") ? "JSON " + literal : literal;
    }

    @Override
    public String stored(String name) {
      return name.toUpperCase(Locale.ROOT);
    }

    @Override
    public String series(int count) {
      return "(SELECT x AS i FROM SYSTEM_RANGE(1, " + count + ")) numbers";
    }

    @Override
    public List<String> indexing() {
      return List.of("CREATE INDEX t_k ON t (k)");
    }
  }

  @Override
  EngineUnderTest engine() {
    return new H2();
  }

  @Override
  List<Value> ownValues() {
    return List.of(
        new Value("varbinary", "X'00ff'", "00ff"),
        new Value("char(5)", "'ab'", "ab"),
        new Value("timestamptz", "'2026-01-08 16:22:00+02:17'", "2026-01-08 14:05:00.000000"));
  }

  @Override
  String endlessQuery() {
    return "SELECT x AS id FROM SYSTEM_RANGE(1, 100000000000000) WHERE MOD(x, 2) = 2";
  }

  @Override
  String queryFailingLate() {
    return "SELECT 1 / (x - 30000) AS id FROM SYSTEM_RANGE(1, 30000)";
  }

  @Override
  List<String> writingQueries() {
    return List.of("INSERT INTO t SELECT id FROM t");
  }

  @Test
  void itsBlockIsInTheJsonSchemaAndIsChecked() throws IOException {
    JsonNode definitions = Json.MAPPER.readTree(SuiteReader.schema()).path("definitions");
    assertThat(definitions.path("Connection").path("properties").has("h2")).isTrue();
    assertThat(definitions.path("Database.H2").path("required")).hasToString("[\"database\"]");
    assertThatThrownBy(() -> Blocks.suite("h2: {databse: a}"))
        .hasMessageContaining("did you mean \"database\"");
  }

  @Test
  void itIsComparedWithPostgresByItsBlockAndByItsUrl() {
    String file = folder.resolve("shop").toString();
    for (String block :
        List.of("h2: {database: '%s'}", "jdbc: {url: 'jdbc:h2:%s', username: sa}")) {
      try (Rig across =
          new Rig(
              Blocks.connection(block.formatted(file)),
              Connection.to(Engine.POSTGRES.createDatabase()))) {
        across.source("id int, fee decimal(9,2)", "1, 1.50", "2, 2.50", "3, 0");
        across.target("id int, fee decimal(9,2)", "1, 1.50", "2, 2.51");
        ReconciliationReport report = across.reconcile(KEY);
        assertThat(Rig.rows(report)).containsExactly("MODIFIED 2 [FEE]", "MISSING_IN_TARGET 3");
        assertThat(report.source().engine()).isEqualTo("h2");
      }
    }
  }
}
