package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.verdict.GroupFinding;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.ReconciliationReport.Layer;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a new user tries first: the demo and the suites in examples/. */
class ExamplesTest {
  private Session session;

  @BeforeEach
  void open(@TempDir Path folder) {
    session = new Session(folder);
  }

  @Test
  void theDemoFindsWhatWasPlanted() {
    List<ReconciliationReport> reports =
        session.tieout("demo", "-o", "json").exits(0).report().reconciliations();
    assertThat(reports.get(0).rows().summary()).isEqualTo(new Summary(1, 1, 4, 0, false));
    assertThat(reports.get(1).totals().groups()).hasSize(2);
    assertThat(reports.get(2).status()).isEqualTo(Status.PASSED);
    assertThat(Path.of(".tieout")).doesNotExist();
  }

  @Test
  void theSavedDemoRunsAndIsNeverOverwritten() {
    session.tieout("demo", "--save", session.path("copy")).exits(0);
    session.withLedger("run", session.path("copy/suite.yaml")).exits(1);
    session.tieout("demo", "--save", session.path("copy")).exits(3);
  }

  @Test
  void printsTheSuiteAndItsSchema() {
    assertThat(
            session
                .tieout("suite", "yaml", "../examples/parity.yaml", "--var", "table=x")
                .exits(0)
                .out())
        .contains("table: x");
    assertThat(session.tieout("suite", "schema").exits(0).out()).contains("\"reconciliations\"");
  }

  @Test
  void rowChecksum() {
    ReconciliationReport payments = run("row-checksum").get(0);
    assertThat(payments.rows().sample())
        .extracting(row -> row.key().get("id") + row.columns())
        .containsExactly("2[note]", "5[amount]");
    assertThat(payments.rows().summary().withinTolerance()).isOne();
  }

  @Test
  void load() {
    ReconciliationReport orders =
        session
            .withLedger("run", "../examples/load.yaml", "--now", "2026-03-05", "-o", "json")
            .exits(1)
            .report()
            .reconciliations()
            .get(0);
    assertThat(orders.rows().sample())
        .extracting(row -> row.kind() + " " + row.key().get("id"))
        .containsExactly("MISSING_IN_TARGET 103", "MODIFIED 104", "MISSING_IN_SOURCE 106");
  }

  @Test
  void rowCount() {
    List<ReconciliationReport> reports = run("row-count");
    assertThat(reports.get(0).status()).isEqualTo(Status.PASSED);
    assertThat(reports.get(1).rows().sample())
        .extracting(row -> row.key().get("number"))
        .containsExactly("A-3");
  }

  @Test
  void aggregate() {
    assertThat(run("aggregate").get(0).totals().groups())
        .flatExtracting(GroupFinding::children)
        .extracting(group -> List.copyOf(group.key().values()))
        .containsExactly(List.of("2026-03-02", "York"));
  }

  @Test
  void parity() {
    assertThat(run("parity").get(0).totals().layers())
        .extracting(Layer::status)
        .containsExactly(Status.PASSED, Status.MISMATCHED, Status.MISMATCHED);
    assertThat(
            run("parity", "table=invoices", "key=number", "day=issued_on", "measure=total")
                .get(0)
                .totals()
                .layers())
        .extracting(Layer::status)
        .containsExactly(Status.MISMATCHED, Status.SKIPPED, Status.SKIPPED);
  }

  private List<ReconciliationReport> run(String example, String... variables) {
    List<String> arguments =
        new ArrayList<>(List.of("run", "../examples/" + example + ".yaml", "-o", "json"));
    List.of(variables).forEach(variable -> arguments.addAll(List.of("--var", variable)));
    return session.withLedger(arguments.toArray(String[]::new)).exits(1).report().reconciliations();
  }
}
