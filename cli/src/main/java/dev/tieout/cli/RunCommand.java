package dev.tieout.cli;

import dev.tieout.cli.gateway.Gateway;
import dev.tieout.cli.gateway.GatewayException;
import dev.tieout.cli.ledger.FolderLedger;
import dev.tieout.cli.ledger.Ledger;
import dev.tieout.cli.run.Errors;
import dev.tieout.cli.run.RunRecorder;
import dev.tieout.cli.run.SuiteRun;
import dev.tieout.core.access.Cancellation;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.reading.Submission;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = "Compare what a suite names, and find the rows that differ.",
    footer = {
      "%nExit codes:",
      "  0  none of those below         2  a reconciliation failed, or the run was cancelled",
      "  1  a status in --fail-on       3  the suite or the command was refused; nothing ran",
      "%nExamples:",
      "  tieout run suite.yaml",
      "  tieout run suite.yaml --include 'orders*' --rows-out rows.csv",
      "  tieout run suite.yaml -o junit > results.xml"
    })
final class RunCommand implements Callable<Integer> {
  static final List<Status> VERDICTS = List.copyOf(EnumSet.range(Status.PASSED, Status.CANCELLED));

  @Mixin SuiteArguments suiteFile;
  @Mixin ReportArguments output;
  @Mixin RunFiles files;
  @Mixin LedgerArguments ledgerPlace;
  @Mixin HelpOption help;

  @Option(names = "--no-drill", description = "Stop at the first difference; name no rows.")
  boolean noDrill;

  @Option(
      names = "--fail-on",
      paramLabel = "STATUS",
      split = ",",
      description = "Exit 1 on these: mismatched (the default), within_threshold.")
  List<Status> failOn = new ArrayList<>();

  @Option(
      names = "--concurrency",
      paramLabel = "N",
      description = "The most reconciliations at once. Default: what the connections allow.")
  @Nullable Integer concurrency;

  /** Flags of synq-recon that ask for what tieout always does. */
  @Option(
      names = {"--auto-drill", "--no-report"},
      hidden = true)
  boolean alwaysSo;

  /** Flags of synq-recon that stop a drill short of the rows. */
  @Option(
      names = {"--threshold", "--depth"},
      hidden = true)
  @Nullable Long drillLimit;

  private final Terminal terminal;

  RunCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws Exception {
    Interruption interruption = new Interruption(terminal);
    return interruption.guard(() -> run(interruption.cancellation()));
  }

  private int run(Cancellation cancellation) throws IOException {
    Set<Status> failing = failOn.isEmpty() ? Set.of(Status.MISMATCHED) : Set.copyOf(failOn);
    if (concurrency != null && concurrency < 1) {
      throw new Refusal("--concurrency must be 1 or more");
    }
    if (drillLimit != null) {
      terminal.warn("--threshold and --depth have no effect: a drill always reaches the rows");
    }
    return ledgerPlace.isRemote()
        ? runRemotely(failing, cancellation)
        : runHere(failing, cancellation);
  }

  private void checkOutputs(List<Path> namedBySuite) {
    OutputFiles outputs = new OutputFiles().protect(ledgerPlace.folder().resolve("entries.jsonl"));
    SuiteReader.filesOf(suiteFile.file, suiteFile.options(terminal)).forEach(outputs::protect);
    namedBySuite.forEach(outputs::protect);
    files.check(outputs);
  }

  private int runHere(Set<Status> failing, Cancellation cancellation) throws IOException {
    Suite suite = SuiteReader.read(suiteFile.file, suiteFile.options(terminal));
    checkOutputs(suite.files());
    FolderLedger ledger = new FolderLedger(ledgerPlace.folder(), terminal::warn);
    String unwritable = "cannot write to the ledger in " + ledgerPlace.folder() + ": ";
    try {
      ledger.prepare();
    } catch (IOException e) {
      throw new Refusal(unwritable + Errors.describe(e) + "; --ledger names another");
    }
    RunRecorder recorder = new RunRecorder(suite, ledger, Version.NUMBER);
    int atOnce = concurrency == null ? SuiteRun.MOST_AT_ONCE : concurrency;
    List<String> lateWarnings = new ArrayList<>();
    RunReport report;
    try (SuiteRun run = new SuiteRun(suite, !noDrill, atOnce, recorder, cancellation)) {
      report = ProgressLine.during(terminal, run::progress, () -> run.run(lateWarnings::add));
    }
    lateWarnings.forEach(terminal::warn);
    int exitCode = deliver(report, ledger, failing);
    if (recorder.ledgerError().isPresent()) {
      throw new Breakdown(unwritable + recorder.ledgerError().get());
    }
    ledger.indexIfDue();
    return exitCode;
  }

  private int runRemotely(Set<Status> failing, Cancellation cancellation) throws IOException {
    checkOutputs(List.of());
    Gateway gateway = ledgerPlace.gateway(terminal, cancellation);
    if (concurrency != null) {
      terminal.warn("--concurrency has no effect with --server");
    }
    Submission submission = SuiteReader.forServer(suiteFile.file, suiteFile.options(terminal));
    submission.warnings().forEach(warning -> terminal.warn(warning.toString()));
    String runId = gateway.submit(submission.yaml(), !noDrill);
    AtomicReference<RunReport.@Nullable Progress> progress = new AtomicReference<>();
    RunReport report;
    try {
      report =
          ProgressLine.during(terminal, progress::get, () -> gateway.await(runId, progress::set));
    } catch (GatewayException e) {
      ShellCommand show = new ShellCommand(terminal).add("show", runId).add(ledgerPlace.words());
      throw new Breakdown(e.getMessage() + "\nThe run may go on. To see its end: " + show);
    }
    return deliver(report, gateway, failing);
  }

  private int deliver(RunReport report, Ledger ledger, Set<Status> failing) throws IOException {
    List<String> errors = files.write(report, null, () -> ledger);
    output.print(
        report,
        failing,
        table ->
            new NextSteps(terminal, report, ledgerPlace)
                .afterRun(suiteFile, !noDrill)
                .list(table, files),
        terminal);
    errors.forEach(terminal::error);
    return errors.isEmpty() ? ExitCode.of(report, failing) : ExitCode.FAILED;
  }
}
