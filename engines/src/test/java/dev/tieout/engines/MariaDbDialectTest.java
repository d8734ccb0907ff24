package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.side.Side;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MariaDbDialectTest extends DialectContract {
  static final List<Value> SHARED_WITH_MYSQL =
      List.of(
          new Value("bigint unsigned", "18446744073709551615", "18446744073709551615"),
          new Value("int unsigned", "4294967295", "4294967295"),
          new Value("int(5) zerofill", "42", "42"),
          new Value("tinyint(1)", "2", "2"),
          new Value("bit(1)", "1", "1"),
          new Value("bit(64)", "18446744073709551615", "18446744073709551615"),
          new Value("year", "1901", "1901"),
          new Value("double(8,2)", "1.25", "1.25"),
          new Value(
              "double", "-1.2345678901234567e-100", "-0." + "0".repeat(99) + "123456789012346"),
          new Value("char(5)", "'ab'", "ab"),
          new Value("varchar(5) CHARACTER SET latin1", "'é€'", "é€"),
          new Value("text CHARACTER SET utf16", "'𝄞'", "𝄞"),
          new Value("varchar(5) COLLATE utf8mb4_bin", "'é'", "é"),
          new Value("enum('a','b')", "'b'", "b"),
          new Value("set('a','b')", "'b,a'", "[\"a\",\"b\"]"),
          new Value("binary(3)", "x'00ff'", "00ff00"),
          new Value("blob", "x'c328'", "c328"),
          new Value("timestamp(3) NULL", "'2026-01-08 14:05:00.123'", "2026-01-08 14:05:00.123000"),
          new Value("date", "'0000-00-00'", "0000-00-00"),
          new Value("datetime(3)", "'0000-00-00 00:00:00'", "0000-00-00"),
          new Value("time(0)", "'-838:59:59'", "-838:59:59.000000"));

  @Override
  Engine engine() {
    return Engine.MARIADB;
  }

  @Override
  List<Value> ownValues() {
    return Stream.concat(SHARED_WITH_MYSQL.stream(), Stream.of(new Value("inet6", "'::1'", "::1")))
        .toList();
  }

  @Override
  String endlessQuery() {
    return "SELECT SLEEP(600) AS id FROM seq_1_to_2";
  }

  @Override
  String queryFailingLate() {
    return "SELECT CAST(seq AS SIGNED) + 9223372036854475807 AS id FROM seq_1_to_400000";
  }

  @Override
  List<String> writingQueries() {
    rig.sql(Side.SOURCE, "CREATE SEQUENCE counter");
    return List.of("SELECT NEXTVAL(counter) AS id", "SELECT id FROM t INTO OUTFILE 'leak'");
  }

  @Test
  void anEnumDoesNotExcuseTrailingSpaces() {
    rig.source("id int, v enum('a')", "1, 'a'").target("id int, v varchar(3)", "1, 'a '");

    for (String dataset :
        List.of("table: t", "query: 'WITH q AS (SELECT * FROM t) SELECT * FROM q'")) {
      assertThat(
              Rig.rows(
                  rig.reconcile(
                      "key_columns: [id]", "source: {connection: source, " + dataset + "}")))
          .containsExactly("MODIFIED 1 [v]");
    }
  }

  @Test
  void comparesInvisibleColumns() {
    for (Side side : Side.values()) {
      rig.table(side, "id int, hidden int INVISIBLE DEFAULT " + side.ordinal(), "1", "2");
    }

    assertThat(Rig.rows(rig.reconcile("key_columns: [id]", Rig.FINEST)))
        .containsExactly("MODIFIED 1 [hidden]", "MODIFIED 2 [hidden]");
  }

  @Test
  void aRowTooLongToHashIsFetched() {
    for (Side side : Side.values()) {
      String tail = side.of("'y'", "'z'");
      rig.table(
          side,
          "id int, x longtext, y longtext",
          "1, REPEAT('x', 9000000), REPEAT(" + tail + ", 9000000)");
    }

    assertThat(Rig.rows(rig.reconcile("key_columns: [id]", "hash_algorithm: md5")))
        .containsExactly("MODIFIED 1 [y]");
  }

  @Override
  Set<String> namedOtherwiseInResults() {
    return Set.of("longtext", "inet6");
  }
}
