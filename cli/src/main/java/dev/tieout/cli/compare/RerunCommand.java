package dev.tieout.cli.compare;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.cli.history.PastRun;
import dev.tieout.cli.run.LocalRun;
import dev.tieout.cli.suite.ConnectionFlags;
import dev.tieout.cli.suite.SelectionFlags;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.HelpOption;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.rerun.Rerun;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.SideReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code recheck} and {@code drill-deeper} share: running part of an earlier run again. */
public abstract class RerunCommand implements Callable<Integer> {
  @Mixin PastRun earlier;

  @Option(
      names = "--connections",
      paramLabel = "FILE",
      description = "A file of connections. Default: those that the first run used.")
  @Nullable Path connections;

  @Mixin SelectionFlags selection;

  @Option(
      names = "--var",
      paramLabel = "NAME=VALUE",
      description = "A secret variable of the first run, which was not recorded.")
  List<String> variables = new ArrayList<>();

  /** A flag of synq-recon that asks for what tieout always does. */
  @Option(names = "--drill", hidden = true)
  boolean alwaysSo;

  @Mixin final RunArguments run;
  @Mixin HelpOption help;

  private final Terminal terminal;

  public RerunCommand(Terminal terminal) {
    this.terminal = terminal;
    run = new RunArguments(terminal);
  }

  abstract Rerun rerun();

  @Override
  public Integer call() throws Exception {
    RunReport first = earlier.report(run.ledgerPlace, terminal);
    if (first.finishedAt() == null) {
      throw new CommandRefused(
          "run "
              + first.runId()
              + " has not ended, or was killed, so it is not known what"
              + " would pass; wait for it, or run its suite again");
    }
    Rerun rerun = rerun();
    if (!rerun.hasWork(reconciliationsOf(first))) {
      terminal.error(rerun.nothingToDo(first.runId()) + aboutParent(first));
      return ExitCode.OK;
    }
    run.beforePrinting(report -> warnOfOtherDatabases(first, report));
    List<Path> inputs = new ArrayList<>();
    Optional.ofNullable(earlier.file()).ifPresent(inputs::add);
    if (run.ledgerPlace.isRemote()) {
      if (connections != null || !variables.isEmpty()) {
        throw new CommandRefused(
            "--connections and --var cannot go with --server: the services have their own");
      }
      return run.runRemotely(
          gateway -> gateway.rerun(first.runId(), rerun, !run.noDrill), inputs, steps -> steps);
    }
    FirstConnections source =
        new FirstConnections(
            first, connections, ConnectionFlags.parseVariables(variables), terminal);
    Suite suite = source.around(definitions(rerun, first));
    inputs.addAll(source.files());
    Parent parent = new Parent(first.runId(), rerun.relation());
    return run.runHere(new LocalRun(suite, source.origin(), parent), inputs, steps -> steps);
  }

  private static String aboutParent(RunReport run) {
    return run.parent() == null
        ? ""
        : "\nThat run may have covered only part of run " + run.parent().runId();
  }

  /** A connection keeps its name when it is pointed at another database. */
  private void warnOfOtherDatabases(RunReport first, RunReport again) {
    Map<String, String> before = addresses(first);
    addresses(again)
        .forEach(
            (connection, address) -> {
              if (!before.getOrDefault(connection, address).equals(address)) {
                terminal.warn(
                    "connection %s was %s in run %s, and is %s now"
                        .formatted(connection, before.get(connection), first.runId(), address));
              }
            });
  }

  private static Map<String, String> addresses(RunReport run) {
    Map<String, String> addresses = new TreeMap<>();
    for (ReconciliationReport report : run.reconciliations()) {
      for (SideReport side : List.of(report.source(), report.target())) {
        if (side.address() != null) {
          addresses.put(side.connection(), side.address());
        }
      }
    }
    return addresses;
  }

  private static List<Reconciliation> definitions(Rerun rerun, RunReport first) {
    try {
      return rerun.definitions(reconciliationsOf(first));
    } catch (IllegalArgumentException e) {
      throw new CommandRefused("" + e.getMessage());
    }
  }

  private static List<Rerun.Earlier> reconciliationsOf(RunReport first) {
    Map<String, JsonNode> definitions = new HashMap<>();
    first.definitions().forEach(each -> definitions.put(each.path("name").asText(), each));
    return first.reconciliations().stream()
        .map(
            report -> {
              String name = report.reconciliation().name();
              return new Rerun.Earlier(name, report.status(), definitions.get(name));
            })
        .toList();
  }

  @Command(
      name = "recheck",
      description =
          "Run again, as it was defined then, each reconciliation of a run that did not pass.",
      footer = {
        "%nExits as `run` does.",
        "%nExamples:",
        "  tieout recheck latest",
        "  tieout recheck audit.json --connections connections.yaml --include orders"
      })
  public static final class Recheck extends RerunCommand {
    public Recheck(Terminal terminal) {
      super(terminal);
    }

    @Override
    Rerun rerun() {
      return new Rerun(Parent.Relation.RECHECK, selection.include, selection.exclude, List.of());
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

    public DrillDeeper(Terminal terminal) {
      super(terminal);
    }

    @Override
    Rerun rerun() {
      return new Rerun(
          Parent.Relation.DRILL_DEEPER, selection.include, selection.exclude, groupColumns);
    }
  }
}
