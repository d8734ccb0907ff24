package dev.tieout.cli.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.execution.Resumption;
import dev.tieout.core.json.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The journals of a ledger's unfinished runs, each in a folder named for the first run that used
 * it.
 */
public final class Journals {
  private final Path folder;
  private final LedgerAccess access;
  private final FindingsFolder findings;
  private final Consumer<String> warnings;

  /** A journal, and the run that last used it. */
  public record Found(RunJournal journal, RunJournal.Heading heading) {}

  Journals(Path folder, LedgerAccess access, FindingsFolder findings, Consumer<String> warnings) {
    this.folder = folder;
    this.access = access;
    this.findings = findings;
    this.warnings = warnings;
  }

  /** Also removes those that nothing has written to for too long. */
  public RunJournal create(String runId) throws IOException {
    Instant expiry = Instant.now().minus(Resumption.KEPT_FOR);
    for (Path old : folders()) {
      File[] files = requireNonNullElse(old.toFile().listFiles(), new File[0]);
      if (Stream.concat(Stream.of(old.toFile()), Stream.of(files))
          .allMatch(file -> file.lastModified() < expiry.toEpochMilli())) {
        try (RunJournal journal = at(old)) {
          if (journal.take()) {
            journal.finish();
          }
        } catch (IOException anotherUsers) {
          // Its owner's next run removes it.
        }
      }
    }
    return at(folder.resolve(runId));
  }

  public List<Found> all() throws IOException {
    List<Found> found = new ArrayList<>();
    for (Path each : folders()) {
      Path head = each.resolve(RunJournal.HEAD);
      try {
        if (Files.exists(head)) {
          found.add(
              new Found(at(each), Json.MAPPER.readValue(head.toFile(), RunJournal.Heading.class)));
        }
      } catch (IOException e) {
        warnings.accept(head + " cannot be read, so its run is known only by its entries");
      }
    }
    return found;
  }

  private RunJournal at(Path place) {
    return new RunJournal(place, access, findings, warnings);
  }

  private List<Path> folders() throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }
}
