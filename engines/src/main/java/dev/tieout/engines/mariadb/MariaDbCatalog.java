package dev.tieout.engines.mariadb;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.engines.spi.Introspection.Generator;
import dev.tieout.engines.spi.Introspection.SchemaQueries;
import dev.tieout.engines.spi.Session;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the structure of a database, whose name is given as a literal. */
final class MariaDbCatalog {
  /** The driver's own list calls a YEAR a SMALLINT, and lacks the digits of a second. */
  private static final String COLUMNS =
      """
      SELECT TABLE_SCHEMA AS TABLE_CAT, NULL AS TABLE_SCHEM, TABLE_NAME, COLUMN_NAME,
        IF(DATA_TYPE LIKE '%%binary' OR DATA_TYPE LIKE '%%blob', -3, 1111) AS DATA_TYPE,
        CONCAT(UPPER(DATA_TYPE),
          IF(NUMERIC_PRECISION > 0 AND COLUMN_TYPE LIKE '%%unsigned%%', ' UNSIGNED', '')) AS TYPE_NAME,
        COALESCE(CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION, 0) AS COLUMN_SIZE,
        COALESCE(NUMERIC_SCALE, DATETIME_PRECISION, 0) AS DECIMAL_DIGITS,
        IS_NULLABLE = 'YES' AS NULLABLE, COLUMN_DEFAULT AS COLUMN_DEF,
        IF(EXTRA LIKE '%%auto_increment%%', 'YES', 'NO') AS IS_AUTOINCREMENT,
        IF(GENERATION_EXPRESSION <> '', 'YES', 'NO') AS IS_GENERATEDCOLUMN
      FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = %s ORDER BY ORDINAL_POSITION""";

  private static final String INDEXES =
      """
      SELECT TABLE_NAME, INDEX_NAME, (INDEX_NAME = 'PRIMARY') + (NON_UNIQUE = 0) + 3 * (INDEX_TYPE = 'FULLTEXT'),
        0, COLUMN_NAME, COALESCE(/*!80013 EXPRESSION, */ NULL)
      FROM information_schema.STATISTICS
      WHERE TABLE_SCHEMA = %s AND COALESCE(COMMENT, '') <> 'disabled'
      ORDER BY SEQ_IN_INDEX""";

  private static final String FOREIGN_KEYS =
      """
      SELECT TABLE_NAME, CONSTRAINT_NAME, COLUMN_NAME, REFERENCED_TABLE_NAME, REFERENCED_COLUMN_NAME, 1
      FROM information_schema.KEY_COLUMN_USAGE
      WHERE TABLE_SCHEMA = %s AND REFERENCED_TABLE_NAME IS NOT NULL ORDER BY ORDINAL_POSITION""";

  private static final String ENUMERATIONS =
      """
      SELECT TABLE_NAME, COLUMN_NAME, REPLACE(CONVERT(COLUMN_TYPE USING utf8mb4), REPEAT(CHAR(92 USING utf8mb4), 2), CHAR(92 USING utf8mb4))
      FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = %s AND DATA_TYPE IN ('enum')""";

  private static final String GENERATED =
      """
      SELECT TABLE_NAME, COLUMN_NAME, COLUMN_DEFAULT FROM information_schema.COLUMNS
      WHERE TABLE_SCHEMA = %s AND (EXTRA LIKE '%%auto_increment%%' OR COLUMN_DEFAULT LIKE 'nextval(%%')""";

  private static final String NEXT =
      "SELECT TABLE_NAME, AUTO_INCREMENT FROM information_schema.TABLES WHERE TABLE_SCHEMA = %s";
  private static final Pattern SEQUENCE =
      Pattern.compile("nextval\\(((?:`[^`]*+`)++\\.(?:`[^`]*+`)++)\\)");

  private record Generated(String table, String column, @Nullable String expression) {}

  private MariaDbCatalog() {}

  static SchemaQueries queries(String database) {
    return new SchemaQueries(
        COLUMNS.formatted(database),
        INDEXES.formatted(database),
        FOREIGN_KEYS.formatted(database),
        ENUMERATIONS.formatted(database));
  }

  static List<Generator> generators(Session session, String database) throws SQLException {
    // MySQL would answer from statistics up to a day old. MariaDB skips such a comment.
    session.execute("SET time_zone = '+00:00' /*!80000 , information_schema_stats_expiry = 0 */");
    Map<String, @Nullable String> next = new HashMap<>();
    session.forEach(NEXT.formatted(database), row -> next.put(row.getString(1), row.getString(2)));
    List<Generator> generators = new ArrayList<>();
    for (Generated each :
        session.query(
            GENERATED.formatted(database),
            row -> new Generated(row.getString(1), row.getString(2), row.getString(3)))) {
      Matcher sequence = SEQUENCE.matcher(requireNonNullElse(each.expression(), ""));
      List<@Nullable String> state =
          sequence.matches()
              ? session.firstRow(
                  "SELECT next_not_cached_value, increment >= 0 FROM " + sequence.group(1))
              : Arrays.asList(next.get(each.table()), "1");
      String value = state.get(0);
      generators.add(
          new Generator(
              each.table(),
              each.column(),
              value == null ? null : new BigInteger(value),
              "1".equals(state.get(1))));
    }
    return generators;
  }
}
