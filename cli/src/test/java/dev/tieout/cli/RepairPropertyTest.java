package dev.tieout.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.cli.RepairedDatabase.Brand;
import dev.tieout.testservers.HeavyServers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever the types and the damage, a repair makes a run pass, and its undo takes all back. */
class RepairPropertyTest {
  private static final int TABLES = 3;

  @TempDir Path folder;

  static Stream<Arguments> pairs() {
    return Stream.of(Brand.values())
        .flatMap(source -> Stream.of(Brand.values()).map(target -> Arguments.of(source, target)));
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void repairMendsAndUndoRestores(Brand from, Brand to) throws Exception {
    check(database(from), database(to), AwkwardType.ALL, 4L * from.ordinal() + to.ordinal());
  }

  @Tag(HeavyServers.TAG)
  @ParameterizedTest
  @CsvSource({"8, POSTGRES", "9, DUCKDB", "8, MARIADB"})
  void mySqlIsRepairedToo(int version, Brand other) throws Exception {
    // It lacks these types, and keeps a number in JSON as a double.
    List<AwkwardType> types =
        AwkwardType.ALL.stream()
            .filter(
                type ->
                    !StringUtils.containsAny(
                        type.types() + type.values(), "uuid|uuid", "inet6", "nopad", "\"n\":"))
            .toList();
    check(database(other), RepairedDatabase.mySql(version, folder), types, version);
    check(RepairedDatabase.mySql(version, folder), database(other), types, version);
  }

  private void check(
      RepairedDatabase source, RepairedDatabase target, List<AwkwardType> known, long pair)
      throws Exception {
    long seed = Long.getLong("tieout.seed", 17) + pair;
    Random random = new Random(seed);
    List<AwkwardType> types =
        new ArrayList<>(
            known.stream().filter(type -> type.isIn(source) && type.isIn(target)).toList());
    StringJoiner reconciliations = new StringJoiner(", ");
    List<String> dumps = new ArrayList<>();
    for (int table = 0; table < TABLES; table++) {
      Collections.shuffle(types, random);
      List<AwkwardType> key =
          types.stream().filter(AwkwardType::keyable).limit(table == 0 ? 1 : 2).toList();
      List<AwkwardType> columns = Stream.concat(key.stream(), types.stream()).toList();
      fill("t" + table, columns, key.size(), source, target, random);
      reconciliations.add(
          "t%1$d: {source: {table: t%1$d}, target: {table: t%1$d}, key_columns: [%2$s]}"
              .formatted(table, key.size() == 1 ? "c0" : "c0, c1"));
      dumps.add(dump("t" + table, columns, target));
    }
    Session session = new Session(folder);
    String suite = RepairedDatabase.suite(source, target, reconciliations.toString());
    List<List<String>> damaged = dumps.stream().map(target::rows).toList();
    String run = session.run(suite, "-o", "json").exits(1).report().runId();

    for (boolean byScript : List.of(true, false)) {
      String undo = session.path("undo-" + byScript);
      if (byScript) {
        String script =
            session.withLedger("repair", run, "--delete", "--undo", undo).exits(0).out();
        assertThat(script).matches("\\p{ASCII}+");
        assertThat(dumps.stream().map(target::rows)).isEqualTo(damaged);
        target.runScript(script);
      } else {
        session.withLedger("repair", run, "--delete", "--undo", undo, "--apply").exits(0);
      }
      session.run(suite, "--fail-on", "within_threshold").exits(0);
      target.runScript(Files.readString(Path.of(undo)));
      for (int table = 0; table < TABLES; table++) {
        assertThat(target.rows(dumps.get(table)))
            .as("seed %d, by script: %s", seed, byScript)
            .containsExactlyElementsOf(damaged.get(table));
      }
    }
  }

  private RepairedDatabase database(Brand brand) {
    return brand == Brand.POSTGRES
        ? RepairedDatabase.of(
            brand,
            folder,
            "CREATE TYPE mood AS ENUM ('sad', 'it''s ok', ''); CREATE TYPE point2 AS (x int, name text)")
        : RepairedDatabase.of(brand, folder);
  }

  /** Of every five rows, the target lacks one, has one more, and has other values in two. */
  private static void fill(
      String table,
      List<AwkwardType> columns,
      int keys,
      RepairedDatabase source,
      RepairedDatabase target,
      Random random) {
    List<List<String>> sources = new ArrayList<>();
    List<List<String>> targets = new ArrayList<>();
    int place = random.nextInt(5);
    for (String first : columns.get(0).values()) {
      for (String second : columns.get(1).values().subList(0, keys == 1 ? 1 : 3)) {
        List<String> row = new ArrayList<>(List.of(first, second));
        columns.stream().skip(2).forEach(type -> row.add(any(type, random)));
        List<String> copy = new ArrayList<>(row);
        int damage = place++ % 5;
        for (int column = keys; column < columns.size() && damage > 2; column++) {
          copy.set(
              column, random.nextBoolean() ? any(columns.get(column), random) : row.get(column));
        }
        if (damage != 0) {
          sources.add(row);
        }
        if (damage != 1) {
          targets.add(copy);
        }
      }
    }
    create(table, columns, keys, sources, source);
    create(table, columns, keys, targets, target);
  }

  private static String any(AwkwardType type, Random random) {
    return random.nextInt(6) == 0
        ? "NULL"
        : type.values().get(random.nextInt(type.values().size()));
  }

  /** The last table has no index, and some engines then write many rows in one statement. */
  private static void create(
      String table,
      List<AwkwardType> columns,
      int keys,
      List<List<String>> rows,
      RepairedDatabase database) {
    List<String> statements = new ArrayList<>();
    statements.add(
        IntStream.range(0, columns.size())
            .mapToObj(place -> "c" + place + " " + columns.get(place).type(database))
            .collect(
                joining(
                    ", ",
                    "CREATE TABLE " + table + " (",
                    table.equals("t2")
                        ? ")"
                        : ", PRIMARY KEY (" + (keys == 1 ? "c0" : "c0, c1") + "))")));
    rows.forEach(
        row ->
            statements.add(
                row.stream()
                    .map(value -> AwkwardType.spelt(value, database))
                    .collect(joining(", ", "INSERT INTO " + table + " VALUES (", ")"))));
    database.execute(statements.toArray(String[]::new));
  }

  /** Every value as its database stores it, read by none of tieout's code. */
  private static String dump(String table, List<AwkwardType> columns, RepairedDatabase database) {
    return IntStream.range(0, columns.size())
        .mapToObj(
            place ->
                switch (database.brand()) {
                  case POSTGRES -> "quote_nullable(CAST(c%d AS text))".formatted(place);
                  case MARIADB ->
                      (columns.get(place).type(database).equals("float")
                              ? "c%d + 0e0"
                              : "HEX(CONCAT(c%d))")
                          .formatted(place);
                  case DUCKDB -> "'=' || CAST(c%d AS VARCHAR)".formatted(place);
                  case SQLITE -> "quote(c%d)".formatted(place);
                })
        .collect(joining(", ", "SELECT ", " FROM " + table));
  }
}
