package dev.tieout.cli.demo;

import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.tieout.cli.ledger.FolderLedger;
import dev.tieout.cli.results.ReportArguments;
import dev.tieout.cli.run.ErrorText;
import dev.tieout.cli.run.LocalRun;
import dev.tieout.cli.run.RunRecorder;
import dev.tieout.cli.run.SuiteRun;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.Interruption;
import dev.tieout.cli.terminal.ShellCommand;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.cli.terminal.Version;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.reading.SuiteOptions;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.report.NextStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Run the bundled example, which has planted differences and needs no server.",
    footer = {"%nExamples:", "  tieout demo", "  tieout demo --save tieout-demo"})
public final class DemoCommand implements Subcommand {
  @Option(
      names = "--save",
      paramLabel = "DIR",
      description = "Instead of running the example, write its suite and data to this folder.")
  @Nullable Path saveTo;

  @Mixin ReportArguments output;

  @Override
  public int run(Terminal terminal) throws Exception {
    if (saveTo != null) {
      return save(saveTo, terminal);
    }
    return Interruption.guard(
        terminal,
        cancellation -> {
          Path scratch = Files.createTempDirectory("tieout-demo");
          try {
            return compare(scratch, cancellation, terminal);
          } finally {
            PathUtils.deleteDirectory(scratch);
          }
        });
  }

  private int compare(Path folder, Cancellation cancellation, Terminal terminal)
      throws IOException {
    // Nothing in the user's own folder or environment may change the example.
    SuiteOptions options = SuiteOptions.sealed(folder, Instant.now());
    Suite suite = SuiteReader.read(write(folder), options);
    FolderLedger ledger = new FolderLedger(folder, terminal::warn);
    ledger.prepare();
    LocalRun local = LocalRun.of(suite);
    try (RunRecorder recorder = new RunRecorder(local, true, List.of(), ledger, Version.NUMBER);
        SuiteRun run =
            new SuiteRun(
                local, true, SuiteRun.MOST_AT_ONCE, recorder, reason -> {}, cancellation)) {
      RunReport report = run.run(terminal::warn);
      NextStep next =
          new NextStep(
              "The differences were planted. For a copy of this suite, to edit and run",
              new ShellCommand(terminal).add("demo", "--save", "tieout-demo").toString());
      output.print(report, Set.of(), table -> List.of(next), terminal);
      return ExitCode.of(report, Set.of());
    }
  }

  private int save(Path folder, Terminal terminal) throws IOException {
    for (String name : DemoData.files().keySet()) {
      if (Files.exists(folder.resolve(name))) {
        throw new CommandRefused(
            "--save: " + folder.resolve(name) + " exists; name another folder");
      }
    }
    Path suite;
    try {
      suite = write(folder);
    } catch (IOException e) {
      throw new CommandRefused("--save: cannot write " + ErrorText.describe(e));
    }
    terminal.print(
        "Wrote the example to "
            + folder
            + ". To run it:\n  "
            + new ShellCommand(terminal).add("run", suite.toString()));
    return ExitCode.OK;
  }

  /** Returns the suite file. */
  private static Path write(Path folder) throws IOException {
    Files.createDirectories(folder);
    for (Map.Entry<String, String> file : DemoData.files().entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue(), CREATE_NEW);
    }
    return folder.resolve(DemoData.SUITE_FILE);
  }
}
