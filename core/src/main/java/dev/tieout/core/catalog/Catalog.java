package dev.tieout.core.catalog;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.Column;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** What one connection's database says of its tables. A question may throw {@link Failure}. */
public interface Catalog {
  /** A schema by the dotted parts of its name; none for the connection's own. */
  Schema schema(List<String> name);

  /** The same with every index, foreign key and enumeration. */
  Schema structure(List<String> name);

  /** The generators of those of the schema's columns that are wanted, by table and column. */
  List<Schema.Counter> counters(List<String> schema, BiPredicate<String, String> wanted);

  /** The sequences of a schema; none where the engine has none, or does not tell. */
  List<Schema.Sequence> sequences(List<String> schema);

  /** Finds a schema, and reads nothing of it. */
  Place place(List<String> schema);

  /**
   * Where a schema is.
   *
   * @param server the same for two connections only if they reach one running server, or one file
   * @param identity of the schema within that server
   */
  record Place(
      String engine, String address, List<String> schema, String server, String identity) {}

  /** The names of the tables and views in a schema. */
  List<String> tableNames(List<String> schema);

  /** The keys of a table, named as a suite would name it, the best first. */
  List<UniqueKey> keysOf(String table);

  /** The stored names that a dotted name may stand for, in the order in which a run tries them. */
  List<List<String>> spellings(String name);

  /** What a loader's mark says of a row that is current. */
  enum Current {
    UNLESS_TRUE,
    UNLESS_FALSE,
    IF_NULL,
    /** NULL, or a time that stands for never. */
    IF_UNENDED
  }

  /** A {@code where} that keeps the rows that this column marks as current. Nothing is asked. */
  String keeping(Column mark, Current current);

  /** The parts of a dotted name, without their quotes. */
  default List<String> parts(String name) {
    return spellings(name).get(0);
  }

  /** The same of a schema, which is the connection's own if it has no name. */
  default List<String> schemaParts(@Nullable String name) {
    return name == null ? List.of() : parts(name);
  }
}
