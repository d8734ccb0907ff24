package dev.tieout.engines.query;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.suite.names.TableName;
import dev.tieout.engines.spi.Dialect;
import java.util.List;
import java.util.stream.Stream;

/** The stored names that a suite's table name may stand for. */
public final class TableNames {
  private TableNames() {}

  /** As written first, then with the parts outside quotes as the engine folds them. */
  public static List<List<String>> candidates(String name, Dialect dialect) {
    TableName written =
        TableName.parse(name)
            .orElseThrow(
                () -> new Failure("table " + name + " is not a name of one to three dotted parts"));
    List<List<String>> candidates = List.of(List.of());
    for (String part : written.parts()) {
      List<String> spellings =
          TableName.unquoted(part)
              .map(List::of)
              .orElseGet(() -> Stream.of(part, dialect.fold(part)).distinct().toList());
      candidates =
          candidates.stream()
              .flatMap(start -> spellings.stream().map(last -> appended(start, last)))
              .toList();
    }
    return candidates;
  }

  /** The name that a query means by it, which has no second spelling to try. */
  public static List<String> inQuery(TableName name, Dialect dialect) {
    return name.parts().stream()
        .map(part -> TableName.unquoted(part).orElseGet(() -> dialect.fold(part)))
        .toList();
  }

  private static List<String> appended(List<String> parts, String last) {
    return Stream.concat(parts.stream(), Stream.of(last)).toList();
  }
}
