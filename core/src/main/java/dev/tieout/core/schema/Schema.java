package dev.tieout.core.schema;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/**
 * The tables and views of one schema, named as the database stores them.
 *
 * @param name the parts that stand before a table's name; none where the database has no schemas
 */
public record Schema(String connection, List<String> name, List<Table> tables) {

  /** A table or view. Its {@code keys} are its primary key and unique indexes, the best first. */
  public record Table(String name, boolean view, List<Field> columns, List<UniqueKey> keys) {}

  /** A column as it is declared. */
  public record Field(String name, DeclaredType type) {}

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
