package dev.tieout.core.suite.reading;

import static dev.tieout.core.suite.reading.Suites.refusals;
import static dev.tieout.core.suite.reading.Suites.with;
import static dev.tieout.core.suite.reading.Suites.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Scripts;
import dev.tieout.core.suite.Scripts.Script;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.reading.Suites.Flags;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a suite takes from the files around it and from the command line. */
class SuiteFilesTest {
  private static final String THREE =
      Suites.CONNECTIONS
          + ("defaults: {" + Suites.SIDES + "}\n")
          + "reconciliations: {orders: , order_lines: , stock: }";

  @TempDir Path folder;
  private final Flags flags = new Flags();

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aChoiceWithManyWildcardsEnds() {
    flags.include = List.of("*a".repeat(30) + "*b");
    assertThat(refusals(() -> read(THREE.replace("stock", "a".repeat(200)))))
        .singleElement()
        .asString()
        .contains("matches no reconciliation");
  }

  private Suite read(String yaml) {
    return SuiteReader.read(write(folder.resolve("suites/night run.yaml"), yaml), flags.options());
  }

  @Test
  void scriptsAndDatabasesAreFoundFromTheSuitesFolder() {
    Path script = write(folder.resolve("suites/sql/left.sql"), "SELECT 1");
    Suite suite =
        read(
            "setup: {right: [one, 'two, three'], left: }\nsetup_file: {left: sql/left.sql}\n"
                + "teardown_on_failure: true\nignore_setup_errors: true\n"
                + with("teardown: {left: four}, ignore_setup_errors: false")
                    .replace("left: {duckdb: {", "left: {duckdb: {database: shop.duckdb"));
    assertThat(suite.name()).isEqualTo("night-run");
    assertThat(suite.scripts().setup())
        .containsExactly(
            new Script("left", List.of(), script),
            new Script("right", List.of("one", "two, three"), null));
    assertThat(suite.scriptsOf(suite.reconciliations().get(0)))
        .isEqualTo(
            new Scripts(
                List.of(), List.of(new Script("left", List.of("four"), null)), true, false));
    assertThat(suite.files()).containsExactly(script, folder.resolve("suites/shop.duckdb"));
  }

  @Test
  void aNamedConnectionsFileWinsOverTheSuite() {
    flags.connectionsFile =
        write(folder.resolve("c.yaml"), "connections: {left: {duckdb: , parallelism: 3}}");
    Suite suite = read(with(""));
    assertThat(suite.connections().get("left").parallelism()).isEqualTo(3);
    assertThat(suite.warnings()).singleElement().asString().contains("is replaced");
  }

  @Test
  void aConnectionsFileInTheWorkingDirectoryFillsGaps() {
    flags.workingDirectory = folder;
    write(
        folder.resolve(".connections.yaml"),
        "connections: {left: &c {duckdb: , parallelism: 3}, extra: *c}");
    Suite suite = read(with("source: {connection: extra, table: a}"));
    assertThat(suite.connections().get("extra").parallelism()).isEqualTo(3);
    assertThat(suite.connections().get("left").parallelism()).isEqualTo(8);
  }

  @Test
  void problemsOfBothFilesComeTogether() {
    flags.connectionsFile = write(folder.resolve("c.yaml"), "conections: {}");
    assertThat(refusals(() -> read(with("mode: x"))))
        .satisfiesExactly(
            problem -> assertThat(problem).contains("c.yaml:1: conections: unknown key"),
            problem -> assertThat(problem).contains("run.yaml:2: reconciliations.orders.mode"));
  }

  @ParameterizedTest
  @CsvSource({
    "night run.yaml.env.yaml, t, prod.own.p_t_v2",
    "night run.env.yaml, d.s.t, prod.own.p_t_v2",
    "environments.yaml, s.\"a.B\", prod.own.\"p_a.B_v2\""
  })
  void anEnvironmentMovesTablesAndSetsVariables(String fileName, String table, String moved) {
    write(
        folder.resolve("suites").resolve(fileName),
        """
        environments:
          prod:
            variables: {a: environment, b: environment}
            connections:
              left: {table_path: {database: "${DB}", schema: wide, table_prefix: p_}}
            datasets:
              orders.source: {table_path: {schema: own, table_suffix: _v2}}
        """);
    flags.exported("DB", "prod").variable("a", "flag").environment = "prod";
    Reconciliation read =
        read("variables: {a: suite, b: suite, c: suite}\n"
                + with(
                    "source: {connection: left, table: '"
                        + table
                        + "'},"
                        + " title: '{{a}} {{b}} {{c}}'"))
            .reconciliations()
            .get(0);
    assertThat(read.title()).isEqualTo("flag environment suite");
    assertThat(read.source().table()).isEqualTo(moved);
    assertThat(read.target().table()).isEqualTo("b");
  }

  @Test
  void anEnvironmentThatIsNotThereIsRefused() {
    flags.environment = "prdo";
    assertThat(refusals(() -> read(with("")))).singleElement().asString().contains("--env-file");
    flags.environmentFile = write(folder.resolve("e.yaml"), "environments: {prod: }");
    assertThat(refusals(() -> read(with("")))).singleElement().asString().contains("\"prod\"?");
    flags.environment = null;
    assertThat(refusals(() -> read(with("")))).singleElement().asString().contains("needs -e");
  }

  @Test
  void includeAndExcludeChooseInTheFilesOrder() {
    flags.include = List.of("stock", "order*");
    flags.exclude = List.of("*_lines");
    assertThat(read(THREE).reconciliations())
        .map(Reconciliation::name)
        .containsExactly("orders", "stock");
  }

  @Test
  void aChoiceOfNothingIsRefused() {
    flags.include = List.of("stock", "ordres");
    assertThat(refusals(() -> read(THREE)))
        .containsExactly("--include: ordres: matches no reconciliation; did you mean \"orders\"?");
    flags.include = List.of();
    flags.exclude = List.of("*");
    assertThat(refusals(() -> read(THREE)))
        .containsExactly("--exclude: leaves no reconciliation to run");
  }

  @Test
  void aUrlPastedAsAHostIsRefusedWithoutItsPassword() {
    String pasted =
        "left: {postgres: {host: 'postgresql://app:hunter2@db/shop', database: d, username: u}}";

    assertThat(Suites.refusals(with("").replace("left: {duckdb: {}}", pasted)))
        .singleElement()
        .asString()
        .contains("host", "jdbc")
        .doesNotContain("hunter2");
  }

  @Test
  void partsOfAnEnvironmentThatChangeNothingWarn() {
    write(
        folder.resolve("suites/environments.yaml"),
        "environments: {prod: {variables: {tabel: t}, connections: {lift: {table_path: {schema: s}}}}}");
    flags.environment = "prod";

    assertThat(read(with("")).warnings().toString()).contains("tabel", "lift");
  }
}
