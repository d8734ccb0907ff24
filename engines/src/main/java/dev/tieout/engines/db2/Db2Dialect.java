package dev.tieout.engines.db2;

import static dev.tieout.engines.sql.TypeTable.AS_IS;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.engines.sql.Inspection;
import dev.tieout.engines.sql.SqlScanner;
import dev.tieout.engines.sql.TableDrivenDialect;
import dev.tieout.engines.sql.TypeTable;
import dev.tieout.engines.sql.TypeTable.Scale;
import java.util.Locale;

/** Db2 on Linux, UNIX or Windows. No test has run this SQL on a server. */
final class Db2Dialect extends TableDrivenDialect {
  private static final TypeTable TYPES =
      new TypeTable(AS_IS)
          .add("BOOLEAN", Kind.BOOLEAN)
          .add("SMALLINT|INTEGER|BIGINT", Kind.INTEGER)
          .add("DECIMAL|NUMERIC", Kind.DECIMAL, Scale.DECLARED, AS_IS)
          .add("DECFLOAT", Kind.DECIMAL)
          .add("REAL", Kind.SINGLE)
          .add("DOUBLE", Kind.DOUBLE)
          .add(".* FOR BIT DATA|(VAR)?BINARY|BLOB", Kind.BINARY)
          .add("CHAR(ACTER)?|GRAPHIC", Kind.PADDED_TEXT)
          .add("(LONG )?VAR(CHAR|GRAPHIC)|(DB)?CLOB", Kind.TEXT)
          .add("DATE", Kind.DATE, "VARCHAR_FORMAT(%s, 'YYYY-MM-DD')")
          .add(
              "TIMESTAMP",
              Kind.TIMESTAMP,
              Scale.REPORTED,
              "VARCHAR_FORMAT(%s, 'YYYY-MM-DD HH24:MI:SS.FF12')")
          .add("TIME", Kind.TIME, Scale.of(0), "CHAR(%s, JIS)");

  Db2Dialect() {
    super("db2", SqlScanner.Syntax.DB2, TYPES);
  }

  @Override
  public Inspection inspection() {
    return new Db2Inspection(this);
  }

  @Override
  public String fold(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  /** A sum has the type of its terms, which it would soon outgrow. */
  @Override
  public String summable(String value, ColumnType type) {
    return type.whole()
        ? "CAST(" + asNumber(value, type) + " AS DECIMAL(31, 0))"
        : super.summable(value, type);
  }

  /** The collation is the database's, and no query can choose another. */
  @Override
  public boolean groupsText() {
    return false;
  }

  @Override
  public String inCodePointOrder(String value, ColumnType type) {
    throw new Failure("Db2 cannot order text by code point, as a cutoff, MIN or MAX needs");
  }
}
