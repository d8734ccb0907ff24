package dev.tieout.core.suite.reading;

import static dev.tieout.core.suite.reading.Suites.refusals;
import static dev.tieout.core.suite.reading.Suites.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Suite;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LimitsTest {
  static Stream<Arguments> excesses() {
    return Stream.of(
        excess("8 MiB", () -> "# padding\n".repeat(900_000)),
        excess("500,000 values", () -> "a: [" + "1,".repeat(500_001) + "]"),
        excess("50 levels", () -> "a: " + "[".repeat(10_000)),
        excess("50 levels", () -> "a0: &a0 x\n" + lines(60, "a%2$d: &a%2$d [*a%1$d]")),
        excess("64 million", () -> "a0: &a0 x\n" + lines(40, "a%2$d: &a%2$d [*a%1$d, *a%1$d]")),
        excess("8 million", () -> variables(30, "{{ v%1$d }}{{ v%1$d }}")),
        excess("limit of 32", () -> variables(40, "{{ v%1$d }}")),
        excess(
            "64 million",
            () ->
                "defaults: {title: "
                    + "x".repeat(100_000)
                    + "}\nreconciliations:\n"
                    + lines(1000, "  r%d:")),
        excess("20,000", () -> "reconciliations:\n" + lines(20_001, "  r%d:")),
        excess(
            "100,000 warnings",
            () -> "connections: {left: {duckdb: {}, name: '" + "${A}".repeat(100_001) + "'}}"),
        excess("1,000 problems", () -> lines(2000, "key%d: 1")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("excesses")
  void aSuitePastALimitIsRefused(String limit, Supplier<String> suite) {
    assertThat(refusals(suite.get())).last().asString().contains(limit);
  }

  @Test
  void anAliasInsideItsOwnAnchorIsRefused() {
    assertThat(refusals("x-loop: &loop [*loop]\n" + with("")))
        .singleElement()
        .asString()
        .contains("no anchor above");
  }

  @Test
  void thousandsOfTablesMayShareAnAnchor() {
    Suite suite =
        Suites.read(
            Suites.CONNECTIONS
                + "x-side: &side\n  connection: left\n  columns:\n"
                + lines(100, "    - column_%d")
                + "reconciliations:\n"
                + lines(5000, "  t%1$d: {source: &s {<<: *side, table: t%1$d}, target: *s}"));
    assertThat(suite.reconciliations()).hasSize(5000);
    Dataset last = suite.reconciliations().get(4999).target();
    assertThat(last.table()).isEqualTo("t4999");
    assertThat(last.columns()).hasSize(100);
  }

  private static Arguments excess(String limit, Supplier<String> suite) {
    return arguments(limit, suite);
  }

  private static String variables(int count, String value) {
    return "variables:\n  v0: xxxxxxxx\n"
        + lines(count, "  v%2$d: '" + value + "'")
        + with("title: '{{ v" + count + " }}'");
  }

  private static String lines(int count, String format) {
    return IntStream.range(0, count)
        .mapToObj(index -> String.format(Locale.ROOT, format, index, index + 1) + "\n")
        .collect(Collectors.joining());
  }
}
