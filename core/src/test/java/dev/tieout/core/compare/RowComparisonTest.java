package dev.tieout.core.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.access.RowSink;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.side.Side;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the comparison against a model that keeps every row in a list. */
class RowComparisonTest {
  private static final RowLayout LAYOUT =
      new RowLayout(
          List.of(
              pair("id", ColumnType.Kind.INTEGER, Rule.Form.PLACES),
              pair("v", ColumnType.Kind.TEXT, Rule.Form.TEXT)),
          1,
          true);

  private record Sample(int id, String value) {}

  @ParameterizedTest
  @CsvSource({
    // seed, rows, keys, values, bytes of memory
    "1, 0, 1, 1, 4000",
    "2, 3000, 1000000, 1000, 100000000",
    "3, 3000, 1000000, 1000, 4000",
    "4, 3000, 300, 4, 4000",
    "5, 3000, 1, 1000000, 4000",
    "6, 3000, 1, 2, 4000",
    "7, 3000, 40, 200, 300",
    "8, 40000, 1000000, 3, 500000"
  })
  void findsWhatTheModelFinds(long seed, int rows, int keys, int values, long memory) {
    compareWithModel(seed, rows, keys, values, memory, true);
    compareWithModel(seed, rows, keys, values, memory, false);
  }

  private static void compareWithModel(
      long seed, int rows, int keys, int values, long memory, boolean shuffled) {
    Random random = new Random(seed);
    List<Sample> source = new ArrayList<>();
    List<Sample> target = new ArrayList<>();
    for (int i = 0; i < rows; i++) {
      Sample row = new Sample(random.nextInt(keys) - keys / 2, "v" + random.nextInt(values));
      Sample changed = new Sample(row.id(), "v" + random.nextInt(values));
      int fate = random.nextInt(20);
      source.addAll(Collections.nCopies(fate == 0 ? 0 : fate == 1 ? 3 : 1, row));
      target.addAll(Collections.nCopies(fate == 2 ? 0 : 1, fate == 3 || fate == 4 ? changed : row));
    }
    if (shuffled) {
      Collections.shuffle(target, random);
    }
    List<String> found = new ArrayList<>();

    try (RowComparison comparison =
        new RowComparison(LAYOUT, new MemoryBudget(memory), RowWidth.ANY)) {
      CompletableFuture<Long> targetRows =
          CompletableFuture.supplyAsync(
              () -> comparison.feed(Side.TARGET, sink -> write(target, sink)));
      assertThat(comparison.feed(Side.SOURCE, sink -> write(source, sink)))
          .isEqualTo(source.size());
      assertThat(targetRows.join()).isEqualTo(target.size());
      comparison.finish(new Cancellation(), row -> found.addAll(lines(row)));
    }
    assertThat(found).isEqualTo(model(source, target));
  }

  private static List<String> model(List<Sample> source, List<Sample> target) {
    Map<Integer, Map<String, Integer>> surplus = new TreeMap<>();
    for (Side side : Side.values()) {
      for (Sample row : side.of(source, target)) {
        surplus
            .computeIfAbsent(row.id(), id -> new TreeMap<>(Comparator.naturalOrder()))
            .merge(row.value(), side.of(1, -1), Integer::sum);
      }
    }
    List<String> lines = new ArrayList<>();
    surplus.forEach(
        (id, copies) -> {
          List<String> from = leftovers(copies, 1);
          List<String> to = leftovers(copies, -1);
          for (int i = 0; i < Math.max(from.size(), to.size()); i++) {
            if (i < from.size() && i < to.size()) {
              lines.add(id + " MODIFIED " + from.get(i) + " " + to.get(i));
            } else {
              lines.add(id + (i < from.size() ? " MISSING_IN_TARGET" : " MISSING_IN_SOURCE"));
            }
          }
        });
    return lines;
  }

  private static List<String> leftovers(Map<String, Integer> copies, int sign) {
    return copies.entrySet().stream()
        .flatMap(row -> IntStream.range(0, sign * row.getValue()).mapToObj(copy -> row.getKey()))
        .toList();
  }

  private static List<String> lines(Difference row) {
    String change =
        row.changes().stream()
            .map(values -> " " + values.text(Side.SOURCE) + " " + values.text(Side.TARGET))
            .collect(joining());
    return Collections.nCopies((int) row.count(), row.key().get(0) + " " + row.kind() + change);
  }

  private static void write(List<Sample> rows, RowSink sink) {
    for (Sample row : rows) {
      byte[] value = row.value().getBytes(UTF_8);
      sink.column(0).exact(row.id(), 0);
      sink.column(1).text(value, 0, value.length);
      sink.endRow();
    }
  }

  private static ColumnPair pair(String name, ColumnType.Kind kind, Rule.Form form) {
    Column column = new Column(name, ColumnType.of(kind, kind.name()));
    return new ColumnPair(column, column, Rule.of(form));
  }
}
