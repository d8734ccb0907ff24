package dev.tieout.engines;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.rules.Moments;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.Status;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plants random differences in random tables, and expects exactly those under any settings. */
class PlantedDifferencesTest {
  private static final int TABLES_PER_PAIRING = 6;

  /** A key column: its type, and the literal and compared text of its nth value. */
  private record Key(Function<Engine, String> type, IntFunction<String> text, boolean quoted) {
    String literal(Integer n) {
      return n == null ? "NULL" : quoted ? "'" + text.apply(n) + "'" : text.apply(n);
    }
  }

  private record Row(List<Integer> key, int amount, String note) {}

  private static final List<Key> KEYS =
      List.of(
          new Key(engine -> "int", n -> "" + (n - 50), false),
          new Key(engine -> "bigint", n -> "" + (long) n * n * n * n * n * 7919, false),
          new Key(engine -> "decimal(9,2)", n -> n + ".25", false),
          new Key(engine -> "varchar(20)", n -> "aB_é-".charAt(n % 5) + "" + n / 5, true),
          new Key(
              engine -> "uuid",
              n -> "%08x-0000-4000-8000-000000000000".formatted(n * 40_503_661),
              true),
          new Key(engine -> "date", n -> LocalDate.ofEpochDay(n * 37L - 900).toString(), true),
          new Key(
              engine -> engine.pick("timestamp", "datetime(6)", "timestamp"),
              n ->
                  Moments.timestamp(
                      LocalDateTime.of(1969, 12, 31, 23, 59).plusNanos(n * 400_000_000L), 6),
              true));

  @ParameterizedTest
  @MethodSource("dev.tieout.engines.Engine#pairings")
  void findsExactlyWhatWasPlanted(Engine source, Engine target) {
    try (Rig rig = new Rig(source, target)) {
      for (int table = 0; table < TABLES_PER_PAIRING; table++) {
        long seed = 100L * source.ordinal() + 10L * target.ordinal() + table;
        check(rig, new Both<>(source, target), seed);
      }
    }
  }

  private static void check(Rig rig, Both<Engine> engines, long seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    List<Key> keys =
        Stream.generate(() -> KEYS.get(random.nextInt(KEYS.size())))
            .limit(random.nextInt(1, 3))
            .toList();
    Both<List<Row>> rows = Both.from(side -> new ArrayList<>());
    List<String> planted = plant(keys, rows, random);
    boolean indexed = random.nextBoolean();
    for (Side side : Side.values()) {
      Collections.shuffle(rows.on(side), random);
      load(rig, side, engines.on(side), keys, rows.on(side), indexed);
    }
    String keyColumns = "key_columns: [k0" + (keys.size() > 1 ? ", k1]" : "]");
    String bisection =
        "bisection: {factor: "
            + random.nextInt(2, 9)
            + ", threshold: "
            + random.nextInt(1, 30)
            + "}";
    List<List<String>> settings =
        List.of(List.of(""), List.of(bisection), List.of(bisection, "hash_algorithm: md5"));
    Set<List<RowFinding>> samples = new HashSet<>();
    for (List<String> setting : settings) {
      ReconciliationReport report =
          rig.reconcile(
              Stream.concat(Stream.of(keyColumns), setting.stream()).toArray(String[]::new));

      assertThat(Rig.rows(report))
          .as("seed %d, %s", seed, setting)
          .containsExactlyInAnyOrderElementsOf(planted);
      assertThat(report.source().count()).isEqualTo(rows.source().size());
      assertThat(report.target().count()).isEqualTo(rows.target().size());
      assertThat(report.status()).isEqualTo(planted.isEmpty() ? Status.PASSED : Status.MISMATCHED);
      samples.add(report.rows().sample());
    }
    assertThat(samples).as("the order of rows").hasSize(1);
  }

  /** Fills both sides, and returns the findings that they must give. */
  private static List<String> plant(List<Key> keys, Both<List<Row>> rows, Random random) {
    List<String> planted = new ArrayList<>();
    int rarity = List.of(8, 60, 400).get(random.nextInt(3));
    for (int n = random.nextInt(50, 600); n >= 0; n--) {
      List<Integer> key = new ArrayList<>();
      key.add(n == 0 ? null : keys.size() == 1 ? n : n / 7);
      if (keys.size() > 1) {
        key.add(n % 7 == 0 ? null : n % 7);
      }
      String name =
          IntStream.range(0, keys.size())
              .mapToObj(i -> key.get(i) == null ? "null" : keys.get(i).text().apply(key.get(i)))
              .collect(joining("|"));
      Row row = new Row(key, random.nextInt(1000), random.nextBoolean() ? "NULL" : "'n" + n + "'");
      if (random.nextInt(20) == 0) {
        rows.source().add(row);
        rows.target().add(row);
      }
      List<Row> copies = List.of(row);
      switch (random.nextInt(rarity)) {
        case 0 -> {
          copies = List.of();
          planted.add("MISSING_IN_TARGET " + name);
        }
        case 1 -> {
          copies = List.of(row, row, row);
          planted.add("MISSING_IN_SOURCE " + name + " x2");
        }
        case 2 -> {
          copies = List.of(new Row(key, row.amount() + 1, row.note()));
          planted.add("MODIFIED " + name + " [amount]");
        }
        case 3 -> {
          copies = List.of(new Row(key, row.amount(), "''"));
          planted.add("MODIFIED " + name + " [note]");
        }
        default -> {}
      }
      rows.source().add(row);
      rows.target().addAll(copies);
    }
    return planted;
  }

  private static void load(
      Rig rig, Side side, Engine engine, List<Key> keys, List<Row> rows, boolean indexed) {
    StringBuilder columns = new StringBuilder();
    for (int i = 0; i < keys.size(); i++) {
      columns.append("k" + i + " " + keys.get(i).type().apply(engine) + ", ");
    }
    Function<Row, String> values =
        row ->
            IntStream.range(0, keys.size())
                    .mapToObj(i -> keys.get(i).literal(row.key().get(i)) + ", ")
                    .collect(joining())
                + BigDecimal.valueOf(row.amount(), 2)
                + ", "
                + row.note();
    rig.table(
        side,
        columns + "amount decimal(8,2), note varchar(9)",
        rows.stream().map(values).toArray(String[]::new));
    if (indexed) {
      rig.sql(side, "CREATE INDEX t_k ON t (k0)");
    }
  }
}
