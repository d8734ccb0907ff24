package dev.tieout.engines.mariadb;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.catalog.Schema;
import dev.tieout.engines.spi.Dialect;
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

  /** MariaDB shows the rules only to a user with a privilege besides SELECT. */
  private static final String FOREIGN_KEYS =
      """
      SELECT TABLE_NAME, CONSTRAINT_NAME, COLUMN_NAME, REFERENCED_TABLE_NAME, REFERENCED_COLUMN_NAME, 1,
        DELETE_RULE, UPDATE_RULE
      FROM information_schema.KEY_COLUMN_USAGE
      LEFT JOIN (SELECT DISTINCT TABLE_NAME, CONSTRAINT_NAME, DELETE_RULE, UPDATE_RULE
        FROM information_schema.REFERENTIAL_CONSTRAINTS WHERE CONSTRAINT_SCHEMA = %1$s) rules
        USING (TABLE_NAME, CONSTRAINT_NAME)
      WHERE TABLE_SCHEMA = %1$s AND REFERENCED_TABLE_NAME IS NOT NULL ORDER BY ORDINAL_POSITION""";

  private static final String ENUMERATIONS =
      """
      SELECT TABLE_NAME, COLUMN_NAME, REPLACE(CONVERT(COLUMN_TYPE USING utf8mb4), REPEAT(CHAR(92 USING utf8mb4), 2), CHAR(92 USING utf8mb4))
      FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = %s AND DATA_TYPE IN ('enum')""";

  private static final String GENERATED =
      """
      SELECT TABLE_NAME, COLUMN_NAME, COLUMN_DEFAULT FROM information_schema.COLUMNS
      WHERE TABLE_SCHEMA = %s AND (EXTRA LIKE '%%auto_increment%%' OR COLUMN_DEFAULT LIKE 'nextval(%%')""";

  private static final String SEQUENCES =
      "SELECT TABLE_SCHEMA, TABLE_NAME FROM information_schema.TABLES WHERE TABLE_SCHEMA = %s AND TABLE_TYPE = 'SEQUENCE'";
  private static final String STATE = "SELECT next_not_cached_value, increment >= 0 FROM ";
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

  static List<Schema.Sequence> sequences(Session session, String database, Dialect dialect)
      throws SQLException {
    List<List<String>> names =
        session.query(
            SEQUENCES.formatted(database), row -> List.of(row.getString(1), row.getString(2)));
    List<String> defaults =
        names.isEmpty()
            ? List.of()
            : session.query(GENERATED.formatted(database), row -> "" + row.getString(3));
    List<Schema.Sequence> sequences = new ArrayList<>();
    for (List<String> name : names) {
      String quoted = dialect.quote(name);
      List<@Nullable String> state = session.firstRow(STATE + quoted);
      sequences.add(
          new Schema.Sequence(
              name.get(1),
              new BigInteger("" + state.get(0)),
              "1".equals(state.get(1)),
              defaults.contains("nextval(" + quoted + ")")));
    }
    return sequences;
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
              ? session.firstRow(STATE + sequence.group(1))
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
