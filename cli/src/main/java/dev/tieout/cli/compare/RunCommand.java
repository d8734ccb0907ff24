package dev.tieout.cli.compare;

import dev.tieout.cli.gateway.Gateway;
import dev.tieout.cli.results.NextSteps;
import dev.tieout.cli.run.LocalRun;
import dev.tieout.cli.suite.AnnotationFlags;
import dev.tieout.cli.suite.SuiteArguments;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.reading.Submission;
import dev.tieout.core.suite.reading.SuiteOptions;
import dev.tieout.core.suite.reading.SuiteReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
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
public final class RunCommand implements Subcommand {
  @Mixin SuiteArguments suiteFile;
  @Mixin AnnotationFlags labels;
  @Mixin RunArguments run;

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

  @Override
  public int run(Terminal terminal) throws Exception {
    if (drillLimit != null) {
      terminal.warn("--threshold and --depth have no effect: a drill always reaches the rows");
    }
    SuiteOptions options = labels.addTo(suiteFile.options(terminal));
    List<Path> inputs = SuiteReader.filesOf(suiteFile.file, options);
    UnaryOperator<NextSteps> advice = steps -> steps.afterRun(suiteFile, !run.noDrill);
    if (run.ledgerPlace.isRemote()) {
      return run.runRemotely(
          gateway -> submit(gateway, options, terminal), inputs, advice, terminal);
    }
    Suite suite = SuiteReader.read(suiteFile.file, options);
    return run.runHere(
        new LocalRun(suite, FirstConnections.originOf(suiteFile.file, options), null),
        inputs,
        advice,
        terminal);
  }

  private String submit(Gateway gateway, SuiteOptions options, Terminal terminal)
      throws IOException {
    Submission submission = SuiteReader.forServer(suiteFile.file, options);
    submission.warnings().forEach(warning -> terminal.warn(warning.toString()));
    return gateway.submit(submission.yaml(), options.labels(), !run.noDrill);
  }
}
