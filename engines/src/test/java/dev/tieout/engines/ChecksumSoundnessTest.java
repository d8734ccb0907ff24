package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.access.Axis;
import dev.tieout.core.access.Cancellation;
import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.Grid;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.Segment;
import dev.tieout.core.access.Selection;
import dev.tieout.core.access.Side;
import dev.tieout.core.access.Span;
import dev.tieout.core.compare.ComparedText;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Planner;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.suite.Reconciliation;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The property that every "passed" rests on: values that the rules call different never hash alike,
 * on any two engines and under any settings. Values are drawn close together, so that they would.
 */
class ChecksumSoundnessTest {
  private static final int VALUES = 60;

  /**
   * Two types, by their names in {@link #typeOn}, and a way to draw literals for both.
   *
   * @param complete whether equal values must also hash alike, or else pushdown would be no use
   */
  private record Family(
      String source,
      String target,
      String settings,
      boolean complete,
      Function<Random, String> draw) {}

  private static final List<Family> FAMILIES =
      List.of(
          new Family(
              "bigint",
              "bigint",
              "",
              true,
              r -> "" + ((long) r.nextInt(-2, 3) << (8 * r.nextInt(8)))),
          new Family("int", "decimal(9,2)", "", true, r -> "" + r.nextInt(-12, 12)),
          new Family("decimal(9,3)", "decimal(9,2)", "", true, ChecksumSoundnessTest::decimal),
          new Family("decimal(3,3)", "decimal(30,3)", "", true, ChecksumSoundnessTest::decimal),
          new Family(
              "decimal(9,3)",
              "decimal(9,3)",
              "numeric_scale: 2",
              true,
              ChecksumSoundnessTest::decimal),
          new Family(
              "decimal(9,3)",
              "decimal(9,3)",
              "numeric_scale: 0",
              true,
              r -> "" + r.nextInt(-30, 30) / 10.0),
          new Family("boolean", "boolean", "", true, r -> "" + r.nextBoolean()),
          new Family("double", "double", "", false, ChecksumSoundnessTest::floating),
          new Family(
              "double", "double", "numeric_scale: 14", false, ChecksumSoundnessTest::floating),
          new Family("single", "double", "", false, r -> "1.00000" + r.nextInt(100)),
          new Family(
              "double", "decimal(30,17)", "", false, r -> "1.00000000000000" + r.nextInt(1000)),
          new Family("text", "text", "", true, ChecksumSoundnessTest::text),
          new Family("char(6)", "text", "", false, ChecksumSoundnessTest::text),
          new Family(
              "text",
              "text",
              "trim: true, empty_as_null: true",
              false,
              ChecksumSoundnessTest::text),
          new Family("text", "text", "empty_as_null: true", true, ChecksumSoundnessTest::text),
          new Family("text", "text", "ignore_case: true", false, ChecksumSoundnessTest::text),
          new Family(
              "uuid",
              "text",
              "",
              true,
              r -> "'0b9f6c1e-0000-4000-8000-00000000000" + "abAB1".charAt(r.nextInt(5)) + "'"),
          new Family(
              "json",
              "json",
              "",
              false,
              r -> pick(r, "'1'", "'\"1\"'", "'null'", "'[1,2]'", "'[2, 1]'", "'[1, 2]'")),
          new Family("int", "text", "", true, r -> "'" + pick(r, "7", "07", "70") + "'"),
          new Family("micros", "micros", "", true, ChecksumSoundnessTest::timestamp),
          new Family("micros", "millis", "", true, ChecksumSoundnessTest::timestamp),
          new Family(
              "micros",
              "micros",
              "timestamp_precision: second",
              true,
              ChecksumSoundnessTest::timestamp),
          new Family("instant", "micros", "", true, ChecksumSoundnessTest::timestamp),
          new Family("instant", "instant", "", true, ChecksumSoundnessTest::timestamp),
          new Family(
              "micros",
              "micros",
              "source_time_zone: Asia/Kathmandu, target_time_zone: Asia/Kathmandu",
              true,
              ChecksumSoundnessTest::timestamp),
          new Family("micros", "date", "", true, ChecksumSoundnessTest::timestamp),
          new Family("time", "time", "", true, r -> "'" + clock(r) + "'"));

  @ParameterizedTest
  @MethodSource("dev.tieout.engines.Engine#pairings")
  void onlyEqualValuesHashAlike(Engine source, Engine target) {
    Random random = new Random(31L * source.ordinal() + target.ordinal());
    try (Rig rig = new Rig(source, target)) {
      for (Family family : FAMILIES) {
        for (Side side : Side.values()) {
          String type = typeOn(side.of(source, target), side.of(family.source(), family.target()));
          String[] rows =
              IntStream.range(0, VALUES)
                  .mapToObj(id -> id + ", " + (id == 0 ? "NULL" : family.draw().apply(random)))
                  .toArray(String[]::new);
          rig.table(side, "id int, v " + type, rows);
        }
        check(rig, family, Checksum.Hash.MD5);
        if (source == target && source != Engine.MARIADB) {
          check(rig, family, Checksum.Hash.NATIVE);
        }
      }
    }
  }

  private static void check(Rig rig, Family family, Checksum.Hash hash) {
    Reconciliation definition =
        Rig.definition("", "key_columns: [id]", "comparison: {" + family.settings() + "}");
    Plan plan = new Planner(rig.pools).plan(definition, true, new Cancellation()).plan();
    List<ColumnPair> columns = plan.rows().columns();
    Checksum ofValue = new Checksum(hash, new RowLayout(columns.subList(1, 2), 1, false));
    Axis byId = Axis.along(columns.get(0)).orElseThrow();
    Segment all = Segment.of(new Span(BigInteger.ZERO, BigInteger.valueOf(VALUES - 1)));
    Map<BigInteger, Set<String>> textsByHash = new HashMap<>();
    Map<String, Set<BigInteger>> hashesByText = new HashMap<>();
    for (Side side : Side.values()) {
      Queries queries = rig.queries(side);
      Relation relation = plan.relations().on(side);
      assertThat(queries.canChecksum(columns.get(1))).isTrue();
      Map<String, String> texts = new HashMap<>();
      RowSink sink = ComparedText.sink(columns, side, row -> texts.put(row.get(0), row.get(1)));
      queries.read(relation, plan.rows().toRead(side), Selection.all(side), sink);
      Selection selection = new Selection(all, side, byId, ofValue);
      List<Queries.Digest> digests =
          queries.digest(relation, side, ofValue, selection, new Grid(VALUES, BigInteger.ONE));
      assertThat(digests).hasSize(VALUES);
      for (Queries.Digest digest : digests) {
        String text = texts.get(digest.bucket().toString());
        // A row that the database could not hash counts as 0 or 1, by side, and matches nothing.
        if (digest.sum().abs().compareTo(BigInteger.ONE) > 0 || family.complete()) {
          textsByHash.computeIfAbsent(digest.sum(), sum -> new HashSet<>()).add(text);
          hashesByText.computeIfAbsent(text, t -> new HashSet<>()).add(digest.sum());
        }
      }
    }
    String what = family.source() + " to " + family.target() + " " + family.settings() + " " + hash;
    assertThat(textsByHash.values())
        .as(what)
        .hasSizeGreaterThan(1)
        .allMatch(texts -> texts.size() == 1);
    if (family.complete()) {
      assertThat(hashesByText.entrySet()).as(what).allMatch(entry -> entry.getValue().size() == 1);
    }
  }

  private static String typeOn(Engine engine, String name) {
    return switch (name) {
      case "double" -> "double precision";
      case "single" -> "float(24)";
      case "micros" -> engine.pick("timestamp", "datetime(6)", "timestamp");
      case "millis" -> engine.pick("timestamp(3)", "datetime(3)", "timestamp_ms");
      case "instant" -> engine.pick("timestamptz", "timestamp(6) NULL", "timestamptz");
      case "time" -> engine.pick("time", "time(6)", "time");
      default -> name;
    };
  }

  private static String decimal(Random random) {
    return BigDecimal.valueOf(random.nextInt(-16, 17), 3).toPlainString();
  }

  private static String floating(Random random) {
    double base = List.of(1.0, -0.3, 1e15, 1.2345678901234567e-100).get(random.nextInt(4));
    return "'" + (base + Math.ulp(base) * random.nextInt(60)) + "'";
  }

  private static String text(Random random) {
    String[] pieces = {"", " ", "\t", "\u00a0", "a", "A", "é", "e", "|", "~", "1:", "𝄞"};
    return "'" + pick(random, pieces) + pick(random, pieces) + "'";
  }

  private static String timestamp(Random random) {
    return "'" + pick(random, "1971-12-10", "1971-12-01", "2010-10-10") + " " + clock(random) + "'";
  }

  private static String clock(Random random) {
    return pick(random, "00:00:00", "00:00:10", "00:00:01", "10:00:00")
        + pick(random, "", ".1", ".01", ".001", ".0019", ".000001", ".10001");
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
