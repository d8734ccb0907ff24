package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Total;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.suite.Dataset;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.Pushdown;
import dev.tieout.engines.sql.RelationSql;
import dev.tieout.engines.sql.SqlScanner;
import java.sql.SQLException;
import java.util.List;
import javax.sql.rowset.RowSetMetaDataImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The engines with no server to test on: the traps in their types and SQL, one to a line. */
class UntestedDialectsTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          sqlserver|timestamp|8|0|BINARY|
          sqlserver|datetime|23|3|TIMESTAMP|3
          sqlserver|datetimeoffset|34|7|INSTANT|7
          sqlserver|money|19|4|DECIMAL|4
          sqlserver|nchar|3|0|PADDED_TEXT|
          sqlserver|geography|0|0|OTHER|
          oracle|DATE|7|0|TIMESTAMP|0
          oracle|NUMBER|0|0|DECIMAL|
          oracle|NUMBER|126|-127|DECIMAL|
          oracle|NUMBER|38|0|DECIMAL|0
          oracle|TIMESTAMP WITH LOCAL TIME ZONE|0|6|INSTANT|6
          db2|CHAR FOR BIT DATA|16|0|BINARY|
          db2|DECFLOAT|34|0|DECIMAL|
          db2|TIMESTAMP|32|12|TIMESTAMP|12
          redshift|timestamptz|0|0|INSTANT|6
          redshift|numeric|0|0|DECIMAL|
          bigquery|NUMERIC|0|0|DECIMAL|9
          bigquery|DATETIME|0|0|TIMESTAMP|6
          bigquery|TIMESTAMP|0|0|INSTANT|6
          clickhouse|Nullable(UInt64)|20|0|INTEGER|
          clickhouse|LowCardinality(Nullable(String))|0|0|TEXT|
          clickhouse|Decimal(18, 4)|0|0|DECIMAL|4
          clickhouse|Nullable(DateTime64(3, 'Asia/Tokyo'))|0|0|INSTANT|3
          clickhouse|Array(Nullable(Int8))|0|0|OTHER|
          snowflake|TIMESTAMPTZ|35|9|INSTANT|9
          snowflake|NUMBER|38|0|DECIMAL|0
          snowflake|DECFLOAT|38|0|DECIMAL|
          snowflake|ARRAY|0|0|JSON|
          """)
  void aTypeIsKnownByItsName(
      String scheme, String name, int precision, int scale, Kind kind, Integer compared)
      throws SQLException {
    ColumnType type = type(scheme, name, precision, scale);

    assertThat(type.kind()).isEqualTo(kind);
    assertThat(type.scale()).isEqualTo(compared);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          sqlserver|[a"`]]\\]|N'it''s\\'
          oracle|"a""`]\\"|'it''s\\'
          db2|"a""`]\\"|'it''s\\'
          redshift|"a""`]\\"|'it''s\\\\'
          snowflake|"a""`]\\"|'it''s\\\\'
          bigquery|`a"\\`]\\\\`|'it\\'s\\\\'
          clickhouse|`a"\\`]\\\\`|'it\\'s\\\\'
          """)
  void namesAndTextsStayWhatTheyAre(String scheme, String name, String literal) {
    Dialect dialect = dialect(scheme);

    assertThat(dialect.quote("a\"`]\\")).isEqualTo(name);
    assertThat(dialect.textLiteral("it's\\")).isEqualTo(literal);
    assertThat(SqlScanner.statements(name + ";" + literal + "; x", dialect.syntax()))
        .containsExactly(name, literal, "x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          sqlserver|nvarchar|int|COUNT_BIG(*)
          sqlserver|nvarchar|int|SUM(CAST([n] AS decimal(38, 0)))
          sqlserver|nvarchar|int|COLLATE Latin1_General_100_BIN2), DATALENGTH(
          oracle|VARCHAR2|NUMBER|GROUP BY "g", UTL_RAW.CAST_TO_RAW("g")
          oracle|DATE|NUMBER|'SYYYY-MM-DD HH24:MI:SS'
          db2|DATE|INTEGER|SUM(CAST("n" AS DECIMAL(31, 0)))
          db2|VARCHAR|INTEGER|SELECT "g", 1, "n" FROM "t"
          redshift|varchar|int8|'case_sensitive'), OCTET_LENGTH(
          bigquery|STRING|INT64|SUM(CAST(`n` AS BIGNUMERIC))
          bigquery|STRING|INT64|FROM `t` FOR SYSTEM_TIME AS OF TIMESTAMP '2026-01-08T00:00:00Z'
          clickhouse|String|UInt64|sumOrNull(toDecimal256(`n`, 0))
          clickhouse|String|UInt64|SELECT hex(`tieout_0`)
          """)
  void totalsNeitherOverflowNorMergeGroups(
      String scheme, String group, String number, String expected) throws SQLException {
    Dataset dataset =
        new Dataset("it", "t", null, null, List.of(), List.of(), "2026-01-08T00:00:00Z");
    RelationSql relation =
        new RelationSql(dialect(scheme), new Relation(dataset, scheme, "", List.of("t"), null));
    Total sum = new Total(Total.Operation.SUM, new Column("n", type(scheme, number, 0, 0)));

    RelationSql.Typed totals =
        relation.totals(
            List.of(new Column("g", type(scheme, group, 0, 0))),
            List.of(Total.ROWS, sum),
            List.of());

    assertThat(totals.sql()).contains(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlserver", "oracle", "db2", "redshift", "clickhouse"})
  void thereIsNoChecksumSqlThatNobodyHasRun(String scheme) {
    assertThat(dialect(scheme).pushdown()).isEmpty();
  }

  @Test
  void bigQueryHasOnlyItsOwnHashAndMustProveItOnEachTable() {
    Pushdown pushdown = dialect("bigquery").pushdown().orElseThrow();

    assertThat(pushdown.hashes()).containsExactly(Checksum.Hash.FARM_FINGERPRINT);
    assertThat(pushdown.testedOnServer()).isFalse();
  }

  private static Dialect dialect(String scheme) {
    return Blocks.endpoint("jdbc: {url: 'jdbc:" + scheme + "://h'}").dialect();
  }

  private static ColumnType type(String scheme, String name, int precision, int scale)
      throws SQLException {
    RowSetMetaDataImpl column =
        new RowSetMetaDataImpl() {
          @Override
          public int getScale(int index) {
            return scale; // the setter refuses Oracle's negative one
          }
        };
    column.setColumnCount(1);
    column.setColumnTypeName(1, name);
    column.setPrecision(1, precision);
    return dialect(scheme).type(column, 1);
  }
}
