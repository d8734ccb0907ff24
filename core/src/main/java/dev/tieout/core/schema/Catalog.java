package dev.tieout.core.schema;

import dev.tieout.core.failure.Failure;
import java.util.List;

/** What one connection's database says of its tables. A question may throw {@link Failure}. */
public interface Catalog {
  /** A schema by the dotted parts of its name; none for the connection's own. */
  Schema schema(List<String> name);

  /** The names of the tables and views in a schema. */
  List<String> tableNames(List<String> schema);

  /** The keys of a table, named as a suite would name it, the best first. */
  List<UniqueKey> keysOf(String table);

  /** The stored names that a dotted name may stand for, in the order in which a run tries them. */
  List<List<String>> spellings(String name);

  /** The parts of a dotted name, without their quotes. */
  default List<String> parts(String name) {
    return spellings(name).get(0);
  }
}
