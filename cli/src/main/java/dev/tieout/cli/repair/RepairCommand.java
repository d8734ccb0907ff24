package dev.tieout.cli.repair;

import static java.util.Objects.requireNonNull;

import dev.tieout.cli.compare.FirstConnectionFlags;
import dev.tieout.cli.compare.FirstConnections;
import dev.tieout.cli.history.ListingArguments;
import dev.tieout.cli.history.PastRun;
import dev.tieout.cli.ledger.FolderLedger;
import dev.tieout.cli.results.LedgerArguments;
import dev.tieout.cli.results.OutputFiles;
import dev.tieout.cli.results.WholeFile;
import dev.tieout.cli.suite.SelectionFlags;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.Interruption;
import dev.tieout.cli.terminal.ShellCommand;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.cli.terminal.WaitNotices;
import dev.tieout.core.connection.Database;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.repair.Mismatch;
import dev.tieout.core.repair.Repair;
import dev.tieout.core.repair.RepairOptions;
import dev.tieout.core.repair.RepairRefused;
import dev.tieout.core.repair.TargetRepair;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.engines.ConnectionPools;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "repair",
    description =
        "Print the SQL that makes a run's differing rows in the target equal to the source's, or run it.",
    footer = {
      "%nExits 0 if the script was printed or all is mended, 1 if differences remain, 2 if it failed",
      "and 3 if it was refused. After 2 or 3 the target is as it was.",
      "%nExamples:",
      "  tieout repair latest > repair.sql",
      "  tieout repair latest --apply --delete --undo undo.sql"
    })
public final class RepairCommand implements Subcommand {
  @Mixin PastRun earlier;

  @Option(
      names = "--apply",
      description = "Run the statements, in one transaction for each target.")
  boolean apply;

  @Option(names = "--delete", description = "Also remove the rows that only the target has.")
  boolean delete;

  @Option(
      names = "--undo",
      paramLabel = "FILE",
      description = "Write the script that puts the target back.")
  @Nullable Path undo;

  @Option(
      names = "--max-rows",
      paramLabel = "N",
      description = "Refuse a run in which more rows differ. Default: 100000.")
  long maxRows = 100_000;

  @Mixin SelectionFlags selection;
  @Mixin FirstConnectionFlags connections;
  @Mixin ListingArguments output;
  @Mixin LedgerArguments ledgerPlace;

  @Override
  public int run(Terminal terminal) throws Exception {
    if (maxRows < 1) {
      throw new CommandRefused("--max-rows must be 1 or more");
    }
    LedgerArguments found = ledgerPlace.withoutFolderIfRemote();
    RunReport run = earlier.report(found, terminal);
    FolderLedger folder = new FolderLedger(ledgerPlace.folder(), terminal::warn);
    List<Mismatch> mismatches =
        new RunMismatches(
                run, found.isRemote() || folder.exists() ? found.forReading(terminal) : null)
            .chosen(selection, maxRows);
    RepairOutcome outcome = new RepairOutcome(run, terminal, output.wantsJson());
    if (mismatches.isEmpty()) {
      return outcome.nothingToDo();
    }
    FirstConnections first = connections.of(run, terminal);
    Suite suite = first.around(mismatches.stream().map(Mismatch::definition).toList());
    Set<String> targets =
        mismatches.stream()
            .map(mismatch -> mismatch.definition().target().connection())
            .collect(Collectors.toCollection(TreeSet::new));
    check(suite, targets);
    if (undo != null) {
      OutputFiles outputs =
          ledgerPlace.outputs().protect(earlier.file()).protect(Path.of("/dev/stdout"));
      Stream.concat(first.files().stream(), suite.files().stream()).forEach(outputs::protect);
      outputs.check("--undo", undo);
    }
    if (apply) {
      ledgerPlace.forWriting(terminal);
    }
    return Interruption.guardKeepingExitCode(
        terminal,
        cancellation -> {
          try (ConnectionPools pools =
                  ConnectionPools.forCommandLine(suite.connections(), new WaitNotices(terminal));
              Repair repair = new Repair(cancellation)) {
            if (apply) {
              targets.forEach(pools::allowWrites);
            }
            List<TargetRepair> planned =
                repair.plan(
                    mismatches,
                    pools,
                    pools::target,
                    new RepairOptions(delete, apply, undo != null));
            if (!apply) {
              writeUndo(planned.get(0), run, terminal);
              return outcome.printed(planned.get(0));
            }
            AtomicReference<String> digest = new AtomicReference<>();
            Repair.Applied applied =
                repair.apply(
                    () -> {
                      digest.set(outcome.digestOf(planned));
                      writeUndo(planned.get(0), run, terminal);
                    });
            return outcome.applied(
                applied, requireNonNull(digest.get()), folder, recheck(run, found, terminal));
          } catch (RepairRefused refused) {
            throw new CommandRefused(String.valueOf(refused.getMessage()));
          } catch (Failure failure) {
            throw new Failure(failure.kind(), failure.getMessage() + "\nNothing was changed.");
          }
        });
  }

  private void check(Suite suite, Set<String> targets) {
    if (targets.size() > 1 && (!apply || undo != null)) {
      throw new CommandRefused(
          "a script is for one database, and these rows are in "
              + String.join(" and ", targets)
              + "; choose the reconciliations of one with --include");
    }
    for (String name : targets) {
      Database database = requireNonNull(suite.connections().get(name)).database();
      // To open a missing file for writing would make it.
      if (database.localPath().filter(Files::notExists).isPresent()) {
        throw new CommandRefused(
            "connection " + name + ": " + database.localPath().get() + " is gone");
      }
    }
  }

  /** An earlier script may be the only copy of the rows that its repair deleted, so it is kept. */
  private void writeUndo(TargetRepair target, RunReport run, Terminal terminal) throws IOException {
    Path file = undo;
    if (file == null) {
      return;
    }
    if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && Files.size(file) > 0) {
      Path kept =
          IntStream.iterate(1, number -> number + 1)
              .mapToObj(number -> Path.of(file + "." + number))
              .filter(Files::notExists)
              .findFirst()
              .orElseThrow();
      Files.copy(file, kept, StandardCopyOption.COPY_ATTRIBUTES);
      terminal.error("the earlier " + file + " is now " + kept);
    }
    WholeFile.write(
        file,
        draft -> {
          try (Writer script = Files.newBufferedWriter(draft)) {
            target.printUndo(run.runId(), script);
          }
        });
  }

  private ShellCommand recheck(RunReport run, LedgerArguments found, Terminal terminal) {
    return new ShellCommand(terminal)
        .add("recheck", earlier.file() == null ? run.runId() : String.valueOf(earlier.file()))
        .add(found.words())
        .add(found.isRemote() ? List.of() : connections.words());
  }
}
