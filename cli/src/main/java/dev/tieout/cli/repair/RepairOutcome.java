package dev.tieout.cli.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tieout.cli.ledger.FolderLedger;
import dev.tieout.cli.run.ErrorText;
import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.ShellCommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.cli.terminal.Version;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.ledger.RepairEntry;
import dev.tieout.core.repair.Repair;
import dev.tieout.core.repair.RepairTally;
import dev.tieout.core.repair.TargetRepair;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.report.JsonDocument;
import dev.tieout.report.RepairTable;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IORunnable;

/** Records a repair, says what came of it, and gives the exit code. */
final class RepairOutcome {
  private final RunReport run;
  private final Terminal terminal;
  private final boolean json;
  private final Instant startedAt = now();

  /** What {@code -o json} prints. */
  private record Document(
      String runId,
      boolean applied,
      @JsonUnwrapped RepairEntry.Counts counts,
      List<Table> reconciliations) {}

  private record Table(String name, @JsonUnwrapped RepairEntry.Counts counts) {}

  RepairOutcome(RunReport run, Terminal terminal, boolean json) {
    this.run = run;
    this.terminal = terminal;
    this.json = json;
  }

  int nothingToDo() throws IOException {
    terminal.error(
        "nothing to repair: no chosen reconciliation of run " + run.runId() + " mismatched");
    if (json) {
      printJson(List.of(), false);
    }
    return ExitCode.OK;
  }

  int printed(TargetRepair target) throws IOException {
    if (json) {
      printJson(target.tallies(), false);
      return ExitCode.OK;
    }
    target.printScript(run.runId(), terminal.out());
    terminal.out().flush();
    terminal.err().print(RepairTable.planned(target.tallies()));
    terminal.err().flush();
    return ExitCode.OK;
  }

  String digestOf(List<TargetRepair> targets) throws IOException {
    FindingsDigest digest = new FindingsDigest();
    try (Writer script = new BufferedWriter(new OutputStreamWriter(digest, UTF_8))) {
      for (TargetRepair target : targets) {
        target.printScript(run.runId(), script);
      }
    }
    return digest.finish().digest();
  }

  /** The target has changed, so whatever goes wrong from here on may not end as a failure. */
  int applied(Repair.Applied applied, String digest, FolderLedger ledger, ShellCommand recheck) {
    List<RepairTally> tallies =
        applied.done().stream().flatMap(target -> target.tallies().stream()).toList();
    boolean whole = applied.trouble() == null && sum(tallies).skipped() == 0;
    Optional.ofNullable(applied.trouble()).ifPresent(terminal::error);
    whole &=
        unlessItFails(
            "the repair was committed, but is not in the ledger: ",
            () -> {
              if (sum(tallies).written() > 0) {
                ledger.append(
                    entry(tallies, applied.trouble() == null ? digest : digestOf(applied.done())));
              }
            });
    unlessItFails(
        "the repair was committed, but its counts were not printed: ",
        () -> {
          if (json) {
            printJson(tallies, true);
          } else {
            terminal
                .out()
                .write(RepairTable.applied(tallies, recheck.toString(), terminal.colour()));
          }
          terminal.out().flush();
        });
    unlessItFails(
        "the repair was committed, but the target's generators were not checked: ",
        () ->
            applied.done().stream()
                .flatMap(target -> target.countersBehind().stream())
                .forEach(
                    counter ->
                        terminal.warn(
                            "the generator of %s.%s would next give %s, and the table has %s; move it on before anything else inserts there"
                                .formatted(
                                    counter.table(),
                                    counter.column(),
                                    counter.next(),
                                    counter.furthest()))));
    return whole ? ExitCode.OK : ExitCode.DIFFERENT;
  }

  private boolean unlessItFails(String lead, IORunnable work) {
    try {
      work.run();
      return true;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      terminal.error(lead + ErrorText.describeWithoutValues(e));
      return false;
    }
  }

  private RepairEntry entry(List<RepairTally> tallies, String digest) {
    return new RepairEntry(
        RepairEntry.KIND,
        run.runId(),
        run.suite(),
        startedAt,
        now(),
        System.getProperty("user.name"),
        Version.NUMBER,
        new FindingsDigest().finish(),
        sum(tallies),
        digest,
        tallies.stream()
            .map(
                tally ->
                    new RepairEntry.Table(
                        tally.report().reconciliation().name(),
                        tally.report().source(),
                        tally.report().target(),
                        tally.counts()))
            .toList());
  }

  private void printJson(List<RepairTally> tallies, boolean applied) throws IOException {
    JsonDocument.write(
        new Document(
            run.runId(),
            applied,
            sum(tallies),
            tallies.stream()
                .map(tally -> new Table(tally.report().reconciliation().name(), tally.counts()))
                .toList()),
        terminal.out());
  }

  private static RepairEntry.Counts sum(List<RepairTally> tallies) {
    return RepairEntry.Counts.sum(tallies.stream().map(RepairTally::counts));
  }

  private static Instant now() {
    return Instant.ofEpochMilli(System.currentTimeMillis());
  }
}
