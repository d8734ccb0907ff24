package dev.tieout.engines.union;

import static java.util.stream.Collectors.toSet;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Queries.Description;
import dev.tieout.core.access.TextFile;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.suite.Dataset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The files among the datasets of a list. A column that another dataset gives a type has that. */
record UnionOfFiles(List<Queries> parts, Description described) implements TextFile {
  @Override
  public boolean headerIsGuessed() {
    return files().anyMatch(TextFile::headerIsGuessed);
  }

  /** Only what every file agrees on. */
  @Override
  public Map<String, ColumnType> guessTypes() {
    List<Map<String, ColumnType>> guesses = files().map(TextFile::guessTypes).toList();
    Map<String, ColumnType> agreed = new HashMap<>(guesses.get(0));
    guesses.forEach(guess -> agreed.entrySet().retainAll(guess.entrySet()));
    agreed
        .keySet()
        .retainAll(
            described.columns().stream()
                .filter(column -> column.type().equals(ColumnType.UNTYPED))
                .map(Column::name)
                .collect(toSet()));
    return agreed;
  }

  @Override
  public Description readAs(
      Dataset list,
      Map<String, ColumnType> types,
      Predicate<String> cutTimes,
      boolean showsValues,
      Consumer<String> warnings) {
    List<Description> typed = new ArrayList<>(described.parts());
    for (int i = 0; i < typed.size(); i++) {
      if (typed.get(i).hasUntypedColumns()) {
        Map<String, Column> own = described.relation().parts().get(i).own();
        Map<String, ColumnType> wanted = new HashMap<>();
        for (Column column : described.columns()) {
          if (types.containsKey(column.name())) {
            wanted.put(
                own.getOrDefault(column.name(), column).name(),
                column.type().equals(ColumnType.UNTYPED)
                    ? types.get(column.name())
                    : column.type());
          }
        }
        typed.set(
            i,
            parts
                .get(i)
                .textFile()
                .orElseThrow()
                .readAs(list.parts().get(i), wanted, cutTimes, showsValues, warnings));
      }
    }
    return SharedColumns.of(list, typed);
  }

  private Stream<TextFile> files() {
    return parts.stream().flatMap(part -> part.textFile().stream());
  }
}
