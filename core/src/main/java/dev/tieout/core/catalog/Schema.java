package dev.tieout.core.catalog;

import static java.util.stream.Collectors.joining;

import dev.tieout.core.suite.Structure;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables and views of one schema, named as the database stores them.
 *
 * @param name the parts that stand before a table's name; none where the database has no schemas
 * @param unread the kinds of structure that the engine lacks, or that tieout cannot read there
 * @param hidesTables whether it may have tables that this user is not shown
 * @param neighbours the database's other schemas that have tables, where the engine tells
 */
public record Schema(
    String connection,
    List<String> name,
    List<Table> tables,
    Set<Structure.Kind> unread,
    boolean hidesTables,
    List<String> neighbours) {

  /**
   * A table or view. Only a catalog's {@code structure} has its foreign keys and all its indexes.
   */
  public record Table(
      String name,
      boolean view,
      List<Field> columns,
      List<Index> indexes,
      List<ForeignKey> foreignKeys) {
    /** Its primary key and unique indexes, the best first. */
    public List<UniqueKey> keys() {
      return Index.keysAmong(indexes);
    }
  }

  /**
   * A column as it is declared.
   *
   * @param nullable null if the driver does not know
   * @param filledBy its default or generator; null for none
   * @param labels of an enumeration; none for any other type
   */
  public record Field(
      String name,
      DeclaredType type,
      @Nullable Boolean nullable,
      @Nullable String filledBy,
      List<String> labels) {
    public static final String COUNTED = "auto-increment";
    public static final String GENERATED = "generated";
  }

  /**
   * The table that it refers to may be in another schema.
   *
   * @param actions such as {@code on delete cascade}; empty for none, and null if they are not told
   */
  public record ForeignKey(
      List<String> columns,
      String table,
      List<String> referenced,
      boolean validated,
      @Nullable String actions) {}

  /**
   * A generator with a name of its own.
   *
   * @param next null if the user may not read it
   * @param ofColumn whether it is the {@link Counter} of some column
   */
  public record Sequence(
      String name, @Nullable BigInteger next, boolean rising, boolean ofColumn) {}

  /**
   * The generator of a column.
   *
   * @param next null if the user may not read it
   * @param furthest of the column's values, in the direction that it counts; null for none
   */
  public record Counter(
      String table,
      String column,
      @Nullable BigInteger next,
      @Nullable BigInteger furthest,
      boolean rising) {
    public boolean isBehind() {
      return next != null
          && furthest != null
          && (rising ? next.compareTo(furthest) <= 0 : next.compareTo(furthest) >= 0);
    }
  }

  /** As the command line names it. */
  public String label() {
    return String.join(".", Stream.concat(Stream.of(connection), name.stream()).toList());
  }

  /** A table's name as a suite must spell it. */
  public String qualify(String table) {
    return Stream.concat(name.stream(), Stream.of(table)).map(Schema::quote).collect(joining("."));
  }

  public static String quote(String part) {
    return part.matches("\\w+") ? part : '"' + part.replace("\"", "\"\"") + '"';
  }
}
