package dev.tieout.cli.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.json.Json;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.Origin;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.Status;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What {@code resume} needs of a run: a folder that goes when every reconciliation has its verdict.
 * It is written in the background, and not at first, so a short run writes nothing.
 */
public final class RunJournal implements AutoCloseable {
  static final String HEAD = "run.json";
  private static final String SUITE = "suite.yaml";
  private static final Duration FIRST_WAIT = Duration.ofSeconds(1);
  private static final Duration PERIOD = Duration.ofMillis(200);

  /**
   * The run that last used the folder.
   *
   * @param draft stands for the origin where the suite is the one that the journal keeps
   */
  public record Heading(
      String version,
      String runId,
      String suite,
      Instant startedAt,
      boolean drill,
      List<Status> failOn,
      @Nullable Parent parent,
      @Nullable Origin origin,
      @Nullable Origin draft,
      List<Reconciliation> reconciliations) {}

  private final Path folder;
  private final LedgerAccess access;
  private final FindingsFolder findings;
  private final Consumer<String> warnings;
  private final Map<Integer, TableJournal> tables = new HashMap<>();
  private final Cancellation closing = new Cancellation();
  private @Nullable IOSupplier<Heading> unwritten;
  private @Nullable FileChannel lock;
  private boolean unfinished = true;
  private boolean broken;

  RunJournal(Path folder, LedgerAccess access, FindingsFolder findings, Consumer<String> warnings) {
    this.folder = folder;
    this.access = access;
    this.findings = findings;
    this.warnings = warnings;
  }

  /** False if a run that is still going has it. The system frees it when its holder is killed. */
  public synchronized boolean take() throws IOException {
    if (lock == null) {
      FileChannel channel = access.open(access.folder(folder).resolve("lock"), CREATE, WRITE);
      try {
        lock = channel.tryLock() == null ? null : channel;
      } catch (OverlappingFileLockException ours) {
        lock = null;
      }
      if (lock == null) {
        channel.close();
      }
    }
    return lock != null;
  }

  /** Starts to keep it for a run. */
  public synchronized void keep(IOSupplier<Heading> heading) {
    unwritten = heading;
    if (lock != null) {
      write(); // it still names the run that this one resumes
    }
    Thread writer = new Thread(this::keepWriting, "tieout-journal");
    writer.setDaemon(true);
    writer.start();
  }

  /** Keeps a suite that no file holds. It must hold no secret. */
  public void keepSuite(String yaml) throws IOException {
    replace(SUITE, yaml);
  }

  public Path keptSuite() {
    return folder.resolve(SUITE).toAbsolutePath();
  }

  public synchronized TableJournal table(int position) {
    return tables.computeIfAbsent(
        position,
        any ->
            new TableJournal(
                folder.resolve(position + ".jsonl"),
                access,
                new FindingsSpool(findings, access, folder.resolve(position + ".findings"))));
  }

  /** Call once its entry is in the ledger, or cannot be. */
  public synchronized void ended(int position, boolean hasVerdict) {
    TableJournal table = table(position);
    try {
      if (hasVerdict) {
        table.forget();
        table.spool().clear();
      } else {
        write();
        table.spool().close();
      }
    } catch (IOException e) {
      giveUp(e);
    }
    tables.remove(position);
  }

  /** Drops what its tables had finished. */
  public void forgetTables() throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.jsonl")) {
      for (Path file : files) {
        Files.delete(file);
      }
    }
  }

  /** Nothing is left to resume. */
  public synchronized void finish() {
    unfinished = false;
    unwritten = null;
  }

  @Override
  public synchronized void close() throws IOException {
    closing.cancel();
    if (!unfinished) {
      FileUtils.deleteQuietly(folder.toFile());
    }
    if (lock != null) {
      lock.close();
    }
  }

  private void keepWriting() {
    try {
      closing.pause(FIRST_WAIT);
      while (true) {
        write();
        closing.pause(PERIOD);
      }
    } catch (Failure closed) {
      // The run has ended.
    }
  }

  private synchronized void write() {
    if (broken || !unfinished || closing.isCancelled()) {
      return;
    }
    try {
      take();
      if (unwritten != null) {
        replace(HEAD, Json.write(unwritten.get()));
        unwritten = null;
      }
      for (TableJournal table : tables.values()) {
        table.write();
      }
    } catch (IOException | UncheckedIOException e) {
      giveUp(e);
    }
  }

  private void giveUp(Exception cause) {
    if (!broken) {
      warnings.accept(
          "cannot write "
              + folder
              + ", so a resumed run would read more again: "
              + cause.getMessage());
    }
    broken = true;
  }

  private void replace(String name, String text) throws IOException {
    Path draft = folder.resolve(name + ".draft");
    try (FileChannel file = access.open(draft, CREATE, TRUNCATE_EXISTING, WRITE)) {
      Channels.newOutputStream(file).write(text.getBytes(UTF_8));
      file.force(false);
    }
    Files.move(draft, folder.resolve(name), ATOMIC_MOVE);
  }
}
