package dev.tieout.cli.demo;

import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.failure.Failure;
import dev.tieout.localstack.StackException;
import dev.tieout.localstack.StackSettings;
import dev.tieout.localstack.WorkerRequests;
import dev.tieout.report.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "workers",
    description = "Show or change the number of workers of a running `tieout up`.",
    footer = {"%nExamples:", "  tieout workers", "  tieout workers 4"})
public final class WorkersCommand implements Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "N",
      description = "How many to run, from 1 to " + StackSettings.MOST_WORKERS + ".")
  @Nullable Integer count;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "The stack's data folder. Default: " + UpCommand.DEFAULT_FOLDER + " here.")
  Path folder = Path.of(UpCommand.DEFAULT_FOLDER);

  @Override
  public int run(Terminal terminal) throws IOException, InterruptedException {
    OptionalInt wanted = count == null ? OptionalInt.empty() : OptionalInt.of(count);
    wanted.ifPresent(
        number -> UpCommand.requireRange("workers", number, StackSettings.MOST_WORKERS));
    try {
      terminal.print(Words.count(WorkerRequests.ask(folder, wanted), "worker"));
    } catch (StackException failure) {
      throw new Failure("" + failure.getMessage());
    }
    return ExitCode.OK;
  }
}
