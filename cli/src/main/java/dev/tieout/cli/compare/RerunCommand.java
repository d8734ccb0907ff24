package dev.tieout.cli.compare;

import static java.util.stream.Collectors.toSet;

import dev.tieout.cli.history.PastRun;
import dev.tieout.cli.history.RunFindings;
import dev.tieout.cli.ledger.Ledger;
import dev.tieout.cli.run.LocalRun;
import dev.tieout.cli.suite.SelectionFlags;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.rerun.DifferingKeys;
import dev.tieout.core.rerun.Rerun;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code recheck} and {@code drill-deeper} share: running part of an earlier run again. */
public abstract class RerunCommand implements Subcommand {
  @Mixin PastRun earlier;

  @Mixin FirstConnectionFlags connections;

  @Mixin SelectionFlags selection;

  /** A flag of synq-recon that asks for what tieout always does. */
  @Option(names = "--drill", hidden = true)
  boolean alwaysSo;

  @Mixin RunArguments run;

  abstract Rerun rerun();

  @Override
  public int run(Terminal terminal) throws Exception {
    RunReport first = earlier.report(run.ledgerPlace, terminal);
    if (first.finishedAt() == null) {
      throw new CommandRefused(
          "run "
              + first.runId()
              + " has not ended, or was killed, so it is not known what"
              + " would pass; wait for it, or resume it");
    }
    Rerun rerun = rerun();
    if (!rerun.hasWork(Rerun.Earlier.in(first))) {
      terminal.error(rerun.nothingToDo(first.runId()) + aboutParent(first));
      return ExitCode.OK;
    }
    run.beforePrinting(report -> warnOfOtherDatabases(first, report, terminal));
    List<Path> inputs = new ArrayList<>();
    Optional.ofNullable(earlier.file()).ifPresent(inputs::add);
    if (run.ledgerPlace.isRemote()) {
      connections.refuseWithServer();
      return run.runRemotely(
          gateway -> gateway.rerun(first.runId(), rerun, !run.noDrill),
          inputs,
          steps -> steps,
          terminal);
    }
    FirstConnections source = connections.of(first, terminal);
    Suite suite =
        source.around(
            CommandRefused.unlessValid("", () -> rerun.definitions(Rerun.Earlier.in(first))));
    LocalRun.Kind kind =
        rerun.relation() == Parent.Relation.RECHECK_ROWS
            ? listed(first, suite, terminal)
            : new LocalRun.Whole();
    inputs.addAll(source.files());
    Parent parent = Parent.of(first.runId(), rerun.relation(), first.parent());
    return run.runHere(
        new LocalRun(suite, source.origin(), parent, kind), inputs, steps -> steps, terminal);
  }

  private LocalRun.Listed listed(RunReport first, Suite suite, Terminal terminal)
      throws IOException {
    Ledger ledger =
        earlier.file() == null
            ? run.ledgerPlace.forReading(terminal)
            : run.ledgerPlace.forWriting(terminal);
    RunFindings findings = new RunFindings(first, ledger);
    Set<String> chosen =
        suite.reconciliations().stream().map(Reconciliation::name).collect(toSet());
    Map<String, List<Map<String, @Nullable String>>> keys = new HashMap<>();
    for (ReconciliationReport report : first.reconciliations()) {
      if (chosen.contains(report.reconciliation().name())) {
        keys.put(
            report.reconciliation().name(),
            CommandRefused.unlessValid(
                "",
                () -> DifferingKeys.of(report, () -> Uncheck.get(() -> findings.rows(report)))));
      }
    }
    return new LocalRun.Listed(keys);
  }

  private static String aboutParent(RunReport run) {
    return run.parent() == null
        ? ""
        : "\nThat run may have covered only part of run " + run.parent().runId();
  }

  /** A connection keeps its name when it is pointed at another database. */
  private void warnOfOtherDatabases(RunReport first, RunReport again, Terminal terminal) {
    Map<String, String> before = first.addresses();
    again
        .addresses()
        .forEach(
            (connection, address) -> {
              if (!before.getOrDefault(connection, address).equals(address)) {
                terminal.warn(
                    "connection %s was %s in run %s, and is %s now"
                        .formatted(connection, before.get(connection), first.runId(), address));
              }
            });
  }

  @Command(
      name = "recheck",
      description =
          "Run again, as it was defined then, each reconciliation of a run that did not pass.",
      footer = {
        "%nExits as `run` does.",
        "%nExamples:",
        "  tieout recheck latest",
        "  tieout recheck latest --rows",
        "  tieout recheck audit.json --connections connections.yaml --include orders"
      })
  public static final class Recheck extends RerunCommand {
    @Option(
        names = "--rows",
        description = "Read only the keys that differed. That is no pass of their table.")
    boolean rows;

    @Override
    Rerun rerun() {
      return new Rerun(
          rows ? Parent.Relation.RECHECK_ROWS : Parent.Relation.RECHECK,
          selection.include,
          selection.exclude,
          List.of());
    }
  }

  @Command(
      name = "drill-deeper",
      description =
          "Take a run's mismatches further: down to their rows, or their totals by another column.",
      footer = {
        "%nExits as `run` does.",
        "%nExample:",
        "  tieout drill-deeper latest --add-group-column region"
      })
  public static final class DrillDeeper extends RerunCommand {
    @Option(
        names = "--add-group-column",
        paramLabel = "COLUMN",
        split = ",",
        description = "Break the totals that differ down by this column of the source.")
    List<String> groupColumns = new ArrayList<>();

    @Override
    Rerun rerun() {
      return new Rerun(
          Parent.Relation.DRILL_DEEPER, selection.include, selection.exclude, groupColumns);
    }
  }
}
