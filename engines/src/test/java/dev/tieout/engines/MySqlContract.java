package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.access.Checksum;
import dev.tieout.core.connection.Connection;
import dev.tieout.core.connection.Database;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.Status;
import dev.tieout.engines.mariadb.MySqlProvider;
import dev.tieout.testservers.HeavyServers;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The contract in MySQL's terms, for each of its versions. */
abstract class MySqlContract extends HeavyDialectContract {

  @Test
  void aViewOfATableIsTheSameTable() {
    Connection both = Connection.to(engine().createDatabase());
    try (Rig twice = new Rig(both, both)) {
      twice
          .source("id int", "1", "2")
          .sql(Side.SOURCE, "CREATE VIEW v AS SELECT id AS n FROM t; CREATE TABLE u AS TABLE t");

      for (String table : List.of("t", "v")) {
        assertThat(twice.reconcile("target: {connection: target, table: " + table + "}").error())
            .contains("same table");
      }
      assertThat(twice.reconcile("target: {connection: target, table: u}").status())
          .isEqualTo(Status.PASSED);
    }
  }

  record MySql(int majorVersion, Set<Checksum.Hash> hashes) implements EngineUnderTest {
    @Override
    public Database createDatabase() {
      return new MySqlProvider.MySql(Engine.mySqlBlock(HeavyServers.mySql(majorVersion)));
    }

    @Override
    public Set<Capability> lacks() {
      return Set.of(Capability.UUID);
    }

    @Override
    public Map<String, String> spellings() {
      return Engine.MARIADB.spellings();
    }

    @Override
    public String series(int count) {
      return ("(SELECT CAST(n AS SIGNED) AS i FROM JSON_TABLE(CONCAT('[', REPEAT('0,', %s), '0]'),"
              + " '$[*]' COLUMNS (n FOR ORDINALITY)) zeros) numbers")
          .formatted(count - 1);
    }

    @Override
    public String quote(String name) {
      return Engine.MARIADB.quote(name);
    }

    @Override
    public String later(String kind, String start, String amount) {
      return Engine.MARIADB.later(kind, start, amount);
    }

    @Override
    public List<String> indexing() {
      return Engine.MARIADB.indexing();
    }
  }

  @Override
  List<Value> ownValues() {
    return MariaDbDialectTest.SHARED_WITH_MYSQL;
  }

  @Override
  String endlessQuery() {
    return "SELECT SLEEP(600) AS id FROM " + engine().series(2);
  }

  @Override
  String queryFailingLate() {
    return "SELECT i + 9223372036854745807 AS id FROM " + engine().series(40_000);
  }

  @Override
  List<String> writingQueries() {
    return List.of("SELECT id FROM t INTO OUTFILE 'leak'", "SELECT id FROM t FOR UPDATE");
  }

  @Test
  void anEnumDoesNotExcuseTrailingSpacesButACharDoes() {
    rig.source("id int, v enum('a'), w char(3)", "1, 'a', 'a'");
    rig.target("id int, v varchar(3), w varchar(3)", "1, 'a ', 'a '");

    assertThat(Rig.rows(rig.reconcile(KEY))).containsExactly("MODIFIED 1 [v]");
  }

  @Test
  void aSetIsItsMembersInAnyOrder() {
    rig.source("id int, v set('b', 'a')", "1, 'a,b'", "2, 'a'")
        .target("id int, v json", "1, '[\"a\", \"b\"]'", "2, '[\"b\"]'");

    assertThat(Rig.rows(rig.reconcile(KEY))).containsExactly("MODIFIED 2 [v]");
  }

  @Test
  void tellsItsKeysIndexesAndDefaults() {
    rig.source(
            "id int AUTO_INCREMENT PRIMARY KEY, e enum('a', 'b') DEFAULT 'a', u int UNIQUE, p int, n int, KEY (n), FOREIGN KEY (p) REFERENCES t (id)")
        .target("id int PRIMARY KEY, e enum('a') DEFAULT 'a', u int, p int, n int, KEY (p)");

    assertThat(
            rig.reconcile(
                    "mode: structure",
                    "source: {connection: source}",
                    "target: {connection: target}",
                    "structure: {include_tables: [t]}")
                .structure()
                .listed())
        .extracting(each -> each.kind().label() + " " + each.columns().get(0))
        .containsExactly(
            "key_missing u",
            "column_narrower e",
            "foreign_key_missing p",
            "default_missing id",
            "index_missing n");
  }

  @Test
  void comparesInvisibleColumns() {
    for (Side side : Side.values()) {
      rig.table(side, "id int, hidden int DEFAULT " + side.ordinal() + " INVISIBLE", "1");
    }

    assertThat(Rig.rows(rig.reconcile(KEY))).containsExactly("MODIFIED 1 [hidden]");
  }
}
