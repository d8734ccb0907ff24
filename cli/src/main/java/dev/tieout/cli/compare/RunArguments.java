package dev.tieout.cli.compare;

import dev.tieout.cli.gateway.Gateway;
import dev.tieout.cli.gateway.GatewayException;
import dev.tieout.cli.ledger.FolderLedger;
import dev.tieout.cli.ledger.Ledger;
import dev.tieout.cli.results.LedgerArguments;
import dev.tieout.cli.results.NextSteps;
import dev.tieout.cli.results.OutputFiles;
import dev.tieout.cli.results.ReportArguments;
import dev.tieout.cli.results.RunFiles;
import dev.tieout.cli.run.LocalRun;
import dev.tieout.cli.run.RunRecorder;
import dev.tieout.cli.run.SuiteRun;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.Interruption;
import dev.tieout.cli.terminal.ProgressLine;
import dev.tieout.cli.terminal.ShellCommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.cli.terminal.Version;
import dev.tieout.cli.terminal.WaitNotices;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of every command that compares, and the run that they shape. */
public final class RunArguments {

  @Mixin ReportArguments output;
  @Mixin RunFiles files;
  public @Mixin LedgerArguments ledgerPlace;

  @Option(names = "--no-drill", description = "Stop at the first difference; name no rows.")
  public boolean noDrill;

  @Option(
      names = "--fail-on",
      paramLabel = "STATUS",
      split = ",",
      description = "Exit 1 on mismatched (the default), or on within_threshold too.")
  List<Status> failOn = new ArrayList<>();

  @Option(
      names = "--concurrency",
      paramLabel = "N",
      description = "The most reconciliations at once. Default: what the connections allow.")
  @Nullable Integer concurrency;

  private Consumer<RunReport> inspection = report -> {};

  void beforePrinting(Consumer<RunReport> inspect) {
    inspection = inspect;
  }

  /**
   * Runs in this process, prints the report and returns the exit code.
   *
   * @param inputs files that no output may overwrite, beside those that the suite names
   * @param advice adds the next steps that only the calling command knows
   */
  public int runHere(
      LocalRun run, List<Path> inputs, UnaryOperator<NextSteps> advice, Terminal terminal)
      throws Exception {
    check(Stream.concat(inputs.stream(), run.suite().files().stream()).toList());
    return Interruption.guard(
        terminal, cancellation -> compare(run, advice, cancellation, terminal));
  }

  /** As {@link #runHere}, through a gateway. {@code submit} gives the id of the run. */
  public int runRemotely(
      IOFunction<Gateway, String> submit,
      List<Path> inputs,
      UnaryOperator<NextSteps> advice,
      Terminal terminal)
      throws Exception {
    check(inputs);
    return Interruption.guard(
        terminal,
        cancellation -> {
          Gateway gateway = ledgerPlace.gateway(terminal, cancellation);
          if (concurrency != null) {
            terminal.warn("--concurrency has no effect with --server");
          }
          return deliver(
              await(submit.apply(gateway), gateway, terminal), gateway, advice, terminal);
        });
  }

  private void check(List<Path> inputs) {
    if (concurrency != null && concurrency < 1) {
      throw new CommandRefused("--concurrency must be 1 or more");
    }
    OutputFiles outputs = ledgerPlace.outputs();
    inputs.forEach(outputs::protect);
    files.check(outputs);
  }

  private int compare(
      LocalRun local, UnaryOperator<NextSteps> advice, Cancellation cancellation, Terminal terminal)
      throws IOException {
    FolderLedger ledger = ledgerPlace.forWriting(terminal);

    int atOnce = concurrency == null ? SuiteRun.MOST_AT_ONCE : concurrency;
    List<String> lateWarnings = new ArrayList<>();
    RunReport report;
    Optional<String> ledgerError;
    try (RunRecorder recorder = new RunRecorder(local, !noDrill, failOn, ledger, Version.NUMBER);
        SuiteRun run =
            new SuiteRun(
                local, !noDrill, atOnce, recorder, new WaitNotices(terminal), cancellation)) {
      report = ProgressLine.during(terminal, run::progress, () -> run.run(lateWarnings::add));
      ledgerError = recorder.ledgerError();
    }
    lateWarnings.forEach(terminal::warn);
    int exitCode = deliver(report, ledger, advice, terminal);
    if (ledgerError.isPresent()) {
      throw new Failure(
          "cannot write to the ledger in " + ledgerPlace.folder() + ": " + ledgerError.get());
    }
    ledger.indexIfDue();
    return exitCode;
  }

  private RunReport await(String runId, Gateway gateway, Terminal terminal) throws IOException {
    AtomicReference<RunReport.@Nullable Progress> progress = new AtomicReference<>();
    WaitNotices notices = new WaitNotices(terminal);
    Consumer<RunReport.Progress> news =
        latest -> {
          progress.set(latest);
          latest.waiting().forEach(notices);
        };
    try {
      return ProgressLine.during(terminal, progress::get, () -> gateway.await(runId, news));
    } catch (GatewayException e) {
      ShellCommand show = new ShellCommand(terminal).add("show", runId).add(ledgerPlace.words());
      throw new Failure(e.getMessage() + "\nThe run may go on. To see its end: " + show);
    }
  }

  private int deliver(
      RunReport report, Ledger ledger, UnaryOperator<NextSteps> advice, Terminal terminal)
      throws IOException {
    Set<Status> failing = new HashSet<>(failOn);
    if (failing.isEmpty() || failing.contains(Status.WITHIN_THRESHOLD)) {
      failing.add(Status.MISMATCHED);
    }
    inspection.accept(report);
    List<String> errors = files.write(report, null, () -> ledger);
    output.print(
        report,
        failing,
        table ->
            advice.apply(new NextSteps(terminal, report, ledgerPlace)).list(table, files, failOn),
        terminal);
    errors.forEach(terminal::error);
    return errors.isEmpty() ? ExitCode.of(report, failing) : ExitCode.FAILED;
  }
}
