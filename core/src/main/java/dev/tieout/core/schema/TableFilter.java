package dev.tieout.core.schema;

import dev.tieout.core.catalog.Schema;
import dev.tieout.core.suite.names.Wildcard;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Chooses tables by names or {@code *} patterns, in any letter case. No include means all. */
public record TableFilter(List<String> include, List<String> exclude) {

  /** Whether a table is chosen by its names, which are two where both sides have it. */
  boolean takes(List<String> names) {
    Predicate<String> matching = glob -> names.stream().anyMatch(name -> matches(glob, name));
    return (include.isEmpty() || include.stream().anyMatch(matching))
        && exclude.stream().noneMatch(matching);
  }

  /** The first include that matches no table. */
  public Optional<String> idleIn(List<Schema> schemas) {
    List<Schema.Table> tables =
        schemas.stream().flatMap(schema -> schema.tables().stream()).toList();
    return include.stream()
        .filter(glob -> tables.stream().noneMatch(table -> matches(glob, table.name())))
        .findFirst();
  }

  static boolean matches(String glob, String table) {
    return Wildcard.matches(Namesakes.fold(glob), Namesakes.fold(table));
  }
}
