package dev.tieout.engines;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/**
 * Runs Snowflake's SQL on DuckDB, with the functions that the dialect uses written from their
 * documentation. It shows that the SQL is right if the documentation is, and no more.
 */
final class SnowflakeSql {
  private static final String FUNCTIONS =
      """
      SET TimeZone = 'UTC';
      CREATE TYPE timestamp_ntz AS TIMESTAMP;
      CREATE TYPE timestamp_tz AS TIMESTAMPTZ;
      CREATE MACRO with_collation(x, name) AS CAST(x AS VARCHAR) COLLATE "binary";
      CREATE MACRO ten_digits(x) AS replace(printf('%.10g', x), 'nan', 'NaN');
      CREATE MACRO to_varchar(x) AS CASE WHEN typeof(x) = 'DOUBLE'
          THEN ten_digits(TRY_CAST(CAST(x AS VARCHAR) AS DOUBLE)) ELSE CAST(x AS VARCHAR) END,
        (x, format) AS upper(printf('%.16e', x));
      CREATE MACRO nine_digits(text) AS
        split_part(text, '.', 1) || '.' || rpad(split_part(text, '.', 2), 9, '0');
      CREATE MACRO to_char(x, format) AS CASE format
        WHEN 'HEX' THEN hex(TRY_CAST(CAST(x AS VARCHAR) AS BLOB))
        WHEN 'YYYY-MM-DD' THEN left(CAST(x AS VARCHAR), 10)
        WHEN 'YYYY-MM-DD HH24:MI:SS.FF9' THEN nine_digits(CAST(x AS VARCHAR))
        WHEN 'HH24:MI:SS.FF9' THEN nine_digits(CAST(x AS VARCHAR))
        ELSE error('unknown format') END;
      CREATE MACRO try_to_double(text) AS TRY_CAST(text AS DOUBLE);
      CREATE MACRO convert_timezone(zone, x) AS timezone(zone, x);
      CREATE MACRO sha2(text, bits) AS sha256(text);
      CREATE MACRO to_number(digits, format) AS CASE WHEN length(digits) > length(format)
        THEN error('too few X') ELSE CAST('0x' || digits AS BIGINT) END;
      CREATE MACRO md5_number_lower64(text) AS
        CAST(CAST('0x' || substr(md5(text), 17) AS UBIGINT) AS HUGEINT)
      """;

  private static final Pattern LITERAL = Pattern.compile("\"[^\"]*+\"|'(?:[^'\\\\]++|\\\\.|'')*+'");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");
  private static final Pattern AT_TIME =
      Pattern.compile("\"?(\\w+)\"? AT\\(TIMESTAMP => '([^']+)'::TIMESTAMP_TZ\\)");
  private static final Pattern LOWER_CASE_TABLE = Pattern.compile("FROM \"(\\w*[a-z]\\w*)\"");

  private SnowflakeSql() {}

  static DuckDBConnection emptyDatabase() throws SQLException {
    DuckDBConnection database =
        new DuckDBDriver().connect("jdbc:duckdb:", new Properties()).unwrap(DuckDBConnection.class);
    try (Statement statement = database.createStatement()) {
      statement.execute(FUNCTIONS.replace("SET ", "SET GLOBAL "));
    }
    return database;
  }

  /** The past of table {@code T} is a table named like {@code T@2026-01-08T00:00:00Z}. */
  static String forDuckDb(String sql) throws SQLException {
    // Every table here was made under an unquoted name, which Snowflake stores in upper case.
    Matcher table = LOWER_CASE_TABLE.matcher(sql);
    if (table.find()) {
      throw new SQLException(
          "SQL compilation error:\nObject '\""
              + table.group(1)
              + "\"' does not exist or not authorized.",
          "42S02",
          2003);
    }
    String unescaped =
        LITERAL
            .matcher(sql)
            .replaceAll(found -> Matcher.quoteReplacement(unescaped(found.group())));
    return AT_TIME
        .matcher(unescaped)
        .replaceAll("\"$1@$2\"")
        .replace("COLLATE(", "with_collation(")
        .replace(" AS VARIANT)", " AS JSON)");
  }

  private static String unescaped(String quoted) {
    return quoted.startsWith("\"")
        ? quoted
        : ESCAPE.matcher(quoted).replaceAll(escape -> escape.group(1).equals("'") ? "''" : "$1");
  }
}
