package dev.tieout.cli.compare;

import static java.util.stream.Collectors.joining;

import dev.tieout.cli.history.PastRun;
import dev.tieout.cli.ledger.FolderLedger;
import dev.tieout.cli.ledger.Journals;
import dev.tieout.cli.ledger.RunJournal;
import dev.tieout.cli.run.LocalRun;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.cli.terminal.Version;
import dev.tieout.core.execution.Resumption;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.rerun.Rerun;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.verdict.Origin;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "resume",
    description =
        "Finish a run that was cancelled, failed or was killed, without reading again what it had finished.",
    footer = {
      "%nExits as `run` does, for all of the run's reconciliations.",
      "%nExamples:",
      "  tieout resume latest",
      "  tieout resume 20260131-061500-k3f9x2 --connections slower.yaml"
    })
public final class ResumeCommand implements Subcommand {
  private static final int RUNS_NAMED = 5;

  @Mixin PastRun earlier;
  @Mixin FirstConnectionFlags connections;
  @Mixin RunArguments run;

  @Override
  public int run(Terminal terminal) throws Exception {
    if (run.noDrill) {
      throw new CommandRefused("--no-drill cannot go with resume: a run goes on as it began");
    }
    List<Path> inputs = new ArrayList<>(Stream.ofNullable(earlier.file()).toList());
    if (run.ledgerPlace.isRemote()) {
      connections.refuseWithServer();
      RunReport first = earlier.report(run.ledgerPlace, terminal);
      refuseUnlessResumable(first);
      return run.runRemotely(
          gateway -> gateway.rerun(first.runId(), Rerun.RESUME, true),
          inputs,
          steps -> steps,
          terminal);
    }
    FolderLedger ledger = (FolderLedger) run.ledgerPlace.forReading(terminal);
    Journals.Found found = journal(ledger, terminal).orElse(null);
    if (found == null) {
      RunReport first = earlier.report(run.ledgerPlace, terminal);
      try {
        refuseUnlessResumable(first);
      } catch (CommandRefused refusal) {
        throw new CommandRefused(refusal.getMessage() + unfinishedRuns(ledger));
      }
      FirstConnections source = connections.of(first, terminal);
      inputs.addAll(source.files());
      Suite suite = source.around(definitionsIn(ledger, first.runId()));
      terminal.warn(
          "run "
              + first.runId()
              + " has no journal any more, so its unfinished tables start again");
      return finish(first, suite, source.origin(), null, inputs, terminal);
    }
    try (RunJournal journal = found.journal()) {
      RunJournal.Heading heading = found.heading();
      RunReport first = asReport(found, journal.take() ? Status.FAILED : Status.RUNNING);
      refuseUnlessResumable(first);
      if (!heading.version().equals(Version.NUMBER)) {
        terminal.warn(
            "tieout "
                + heading.version()
                + " began this run, so its unfinished tables start again");
        journal.forgetTables();
      }
      FirstConnections source = connections.of(first, terminal);
      inputs.addAll(source.files());
      Suite suite = source.around(heading.reconciliations());
      run.noDrill = !heading.drill();
      run.failOn = run.failOn.isEmpty() ? heading.failOn() : run.failOn;
      return finish(
          first, suite, heading.origin() == null ? null : source.origin(), found, inputs, terminal);
    }
  }

  private int finish(
      RunReport first,
      Suite suite,
      @Nullable Origin origin,
      Journals.@Nullable Found journal,
      List<Path> inputs,
      Terminal terminal)
      throws Exception {
    Parent parent = Parent.of(first.runId(), Parent.Relation.RESUME, first.parent());
    return run.runHere(
        new LocalRun(suite, origin, parent, new LocalRun.Resumed(journal)),
        inputs,
        steps -> steps,
        terminal);
  }

  /** A run that was killed may have no entry, so the journals have a say in which is the latest. */
  private Optional<Journals.Found> journal(FolderLedger ledger, Terminal terminal)
      throws IOException {
    List<Journals.Found> all = ledger.journals().all();
    if (!earlier.isLatest()) {
      String runId =
          earlier.file() == null
              ? earlier.name()
              : earlier.report(run.ledgerPlace, terminal).runId();
      for (Journals.Found each : all) {
        Parent parent = each.heading().parent();
        if (parent != null
            && parent.relation() == Parent.Relation.RESUME
            && parent.runId().equals(runId)) {
          throw new CommandRefused(
              "run "
                  + each.heading().runId()
                  + " has taken over from run "
                  + runId
                  + "; resume that one");
        }
      }
      return all.stream().filter(each -> each.heading().runId().equals(runId)).findFirst();
    }
    Instant recorded =
        ledger.history(LedgerQuery.ALL, 1).entries().stream()
            .map(EntrySummary::startedAt)
            .findFirst()
            .orElse(Instant.MIN);
    return all.stream()
        .filter(each -> !each.heading().startedAt().isBefore(recorded))
        .max(Comparator.comparing(each -> each.heading().startedAt()));
  }

  /** A run that was killed may be listed nowhere else. */
  private static String unfinishedRuns(FolderLedger ledger) throws IOException {
    return ledger.journals().all().stream()
        .map(Journals.Found::heading)
        .sorted(Comparator.comparing(RunJournal.Heading::startedAt).reversed())
        .limit(RUNS_NAMED)
        .map(heading -> "\nRun " + heading.runId() + " of " + heading.suite() + " is unfinished")
        .collect(joining());
  }

  private static List<Reconciliation> definitionsIn(FolderLedger ledger, String runId)
      throws IOException {
    Map<Integer, Rerun.Earlier> byPosition = new TreeMap<>();
    AtomicInteger expected = new AtomicInteger(1);
    ledger.entriesOf(
        runId,
        entry -> {
          expected.set(entry.reconciliations());
          byPosition.put(entry.position(), Rerun.Earlier.of(entry.report(), entry.definition()));
        });
    if (byPosition.size() < expected.get()) {
      throw new CommandRefused(
          "this ledger does not have all of run "
              + runId
              + ", and no journal of it, which is kept for "
              + Resumption.KEPT_FOR.toDays()
              + " days; run its suite again");
    }
    return CommandRefused.unlessValid(
        "", () -> Rerun.RESUME.definitions(List.copyOf(byPosition.values())));
  }

  private static void refuseUnlessResumable(RunReport first) {
    Rerun.whyNotResumed(first.runId(), first.status(), first.parent())
        .ifPresent(
            why -> {
              throw new CommandRefused(why);
            });
  }

  private static RunReport asReport(Journals.Found found, Status status) {
    RunJournal.Heading heading = found.heading();
    Origin draft = heading.draft();
    return new RunReport(
        RunReport.FORMAT,
        heading.runId(),
        heading.suite(),
        status,
        heading.startedAt(),
        null,
        null,
        heading.parent(),
        List.of(),
        draft == null ? heading.origin() : draft.inFile(found.journal().keptSuite().toString()),
        List.of());
  }
}
