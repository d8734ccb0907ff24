package dev.tieout.cli.ledger;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tieout.core.ledger.Finding;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.plan.Task;
import dev.tieout.core.verdict.FindingPage;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Holds one reconciliation's findings on disk while its tasks deliver them in any order. */
public final class FindingsSpool implements Closeable {
  private record Extent(Task task, long offset, int length) {}

  private final FindingsFolder findings;
  private final LedgerAccess access;
  private final String name;
  private final List<Extent> extents = new ArrayList<>();
  private @Nullable FileChannel file;

  FindingsSpool(FindingsFolder findings, LedgerAccess access, String name) {
    this.access = access;
    this.findings = findings;
    this.name = name;
  }

  /** Safe across threads. One task's pages come in order. */
  public void add(Task task, FindingPage page) throws IOException {
    byte[] lines = Finding.lines(page);
    if (lines.length > 0) {
      append(task, lines);
    }
  }

  /** Forgets what was added. */
  public synchronized void discard() {
    extents.clear();
  }

  /** Forgets what these tasks added. */
  public synchronized void discard(Predicate<Task> unwanted) {
    extents.removeIf(extent -> unwanted.test(extent.task()));
  }

  /** Stores the findings in the ledger for good, in the order of their tasks. */
  public synchronized FindingsDigest.Value store() throws IOException {
    FindingsDigest digest = new FindingsDigest();
    if (file == null || extents.isEmpty()) {
      return digest.finish();
    }
    extents.sort(Comparator.comparing(Extent::task, Task.ORDER));
    Path draft = findings.folder().resolve(name + ".draft");
    try (FileChannel stored = access.open(draft, CREATE_NEW, WRITE)) {
      OutputStream out = Channels.newOutputStream(stored);
      for (Extent extent : extents) {
        byte[] lines = new byte[extent.length()];
        Channels.newInputStream(file.position(extent.offset())).readNBytes(lines, 0, lines.length);
        digest.write(lines);
        out.write(lines);
      }
      stored.force(false);
      FindingsDigest.Value value = digest.finish();
      Files.move(draft, findings.fileOf(value), ATOMIC_MOVE);
      FolderLedger.forceFolder(findings.folder());
      return value;
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }

  private synchronized void append(Task task, byte[] lines) throws IOException {
    if (file == null) {
      // Beside the ledger, because the temporary folder may be memory. A kill leaves nothing.
      Path path = access.folder(findings.folder()).resolve(name + ".spool");
      file = access.open(path, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
    }
    long offset = file.position();
    Channels.newOutputStream(file).write(lines);
    extents.add(new Extent(task, offset, lines.length));
  }
}
