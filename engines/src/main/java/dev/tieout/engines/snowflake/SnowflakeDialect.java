package dev.tieout.engines.snowflake;

import static dev.tieout.engines.sql.TypeTable.AS_IS;

import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.engines.sql.Endpoint;
import dev.tieout.engines.sql.Inspection;
import dev.tieout.engines.sql.Pushdown;
import dev.tieout.engines.sql.Session;
import dev.tieout.engines.sql.SqlScanner;
import dev.tieout.engines.sql.TableDrivenDialect;
import dev.tieout.engines.sql.TypeTable;
import dev.tieout.engines.sql.TypeTable.Scale;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Snowflake. Its SQL follows the documentation, and no test has run it on an account. */
final class SnowflakeDialect extends TableDrivenDialect {
  /** The network, a result's download, and a session or token that has ended. */
  private static final Set<Integer> PASSING_CODES = Set.of(200015, 200016, 390111, 390114);

  private static final int NO_SUCH_OBJECT = 2003;
  private static final String PRINTED = "TO_VARCHAR(%s)";
  private static final TypeTable TYPES =
      new TypeTable(PRINTED)
          .add("BOOLEAN", Kind.BOOLEAN, PRINTED)
          .add("NUMBER|DECIMAL|NUMERIC|(BIG)?INT(EGER)?", Kind.DECIMAL, Scale.DECLARED, PRINTED)
          .add("DECFLOAT", Kind.DECIMAL, PRINTED)
          // A float's usual text has only ten digits.
          .add(
              "DOUBLE|FLOAT|REAL",
              Kind.DOUBLE,
              "COALESCE(" + SnowflakePushdown.FAITHFUL + ", TO_VARCHAR(%s, 'TME'))")
          // CHAR(n) is not padded.
          .add("(VAR)?CHAR|TEXT|STRING|", Kind.TEXT, PRINTED)
          .add("UUID", Kind.UUID, PRINTED)
          .add("VARIANT|OBJECT|ARRAY|MAP", Kind.JSON, "TO_JSON(CAST(%s AS VARIANT))")
          .add("GEOGRAPHY|GEOMETRY", Kind.OTHER, "ST_ASEWKT(%s)")
          .add("BINARY", Kind.BINARY)
          .add("DATE", Kind.DATE, SnowflakePushdown.DATE)
          .add("TIMESTAMP_?NTZ", Kind.TIMESTAMP, Scale.REPORTED, SnowflakePushdown.TIMESTAMP)
          .add(
              "TIMESTAMP_?L?TZ",
              Kind.INSTANT,
              Scale.REPORTED,
              SnowflakePushdown.TIMESTAMP.replace(AS_IS, SnowflakePushdown.IN_UTC))
          .add("TIME", Kind.TIME, Scale.REPORTED, SnowflakePushdown.TIME);

  SnowflakeDialect() {
    super("snowflake", SqlScanner.Syntax.SNOWFLAKE, TYPES);
  }

  @Override
  public Optional<Pushdown> pushdown() {
    return Optional.of(new SnowflakePushdown());
  }

  /** An account is one server, whatever the role and the warehouse. */
  @Override
  public Inspection inspection() {
    return new Inspection() {
      @Override
      public Whereabouts locate(Session session, Endpoint endpoint, List<String> table)
          throws SQLException {
        return new Whereabouts(
            endpoint.url().reveal().toLowerCase(Locale.ROOT),
            String.join(".", Inspection.qualified(session, table)));
      }
    };
  }

  @Override
  protected boolean readsInTransaction() {
    return false;
  }

  /** A wrong password has a connection's SQLSTATE too, and trying it again locks the user out. */
  @Override
  public boolean isTransient(SQLException error) {
    return PASSING_CODES.contains(error.getErrorCode());
  }

  @Override
  public boolean isUnknownName(SQLException error) {
    return error.getErrorCode() == NO_SUCH_OBJECT;
  }

  @Override
  public String fold(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  @Override
  public String textLiteral(String text) {
    return super.textLiteral(text.replace("\\", "\\\\"));
  }

  @Override
  public Optional<String> asOf(Instant time) {
    return Optional.of("AT(TIMESTAMP => " + textLiteral(time.toString()) + "::TIMESTAMP_TZ)");
  }

  /** Without a collation, texts order by code point, and those of any two columns can be joined. */
  @Override
  public String asText(String value, ColumnType type) {
    return "COLLATE(" + super.asText(value, type) + ", '')";
  }

  @Override
  public String inCodePointOrder(String value, ColumnType type) {
    return asText(value, type);
  }
}
