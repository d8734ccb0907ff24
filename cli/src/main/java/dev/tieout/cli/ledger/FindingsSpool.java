package dev.tieout.cli.ledger;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tieout.core.ledger.Finding;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.verdict.FindingPage;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds one reconciliation's findings on disk while its tasks deliver them in any order. */
public final class FindingsSpool implements Closeable {
  private record Extent(long offset, int length) {}

  private final FindingsFolder findings;
  private final LedgerAccess access;
  private final String name;
  private final Map<String, List<Extent>> byPath = new HashMap<>();
  private List<Extent> kept = List.of();
  private @Nullable FileChannel file;

  FindingsSpool(FindingsFolder findings, LedgerAccess access, String name) {
    this.access = access;
    this.findings = findings;
    this.name = name;
  }

  /** Safe across threads. One task's pages come in order. */
  public void add(String path, FindingPage page) throws IOException {
    byte[] lines = Finding.lines(page);
    if (lines.length > 0) {
      append(path, lines);
    }
  }

  /** Chooses the tasks whose findings are stored, and their order. Until then there are none. */
  public synchronized void keep(List<String> paths) {
    kept = paths.stream().flatMap(path -> byPath.getOrDefault(path, List.of()).stream()).toList();
  }

  /** Stores the kept findings in the ledger for good. */
  public synchronized FindingsDigest.Value store() throws IOException {
    FindingsDigest digest = new FindingsDigest();
    if (file == null || kept.isEmpty()) {
      return digest.finish();
    }

    Path draft = findings.folder().resolve(name + ".draft");
    try (FileChannel stored = access.open(draft, CREATE_NEW, WRITE)) {
      OutputStream out = Channels.newOutputStream(stored);
      for (Extent extent : kept) {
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

  private synchronized void append(String taskPath, byte[] lines) throws IOException {
    if (file == null) {
      // Beside the ledger, because the temporary folder may be memory. A kill leaves nothing.
      Path path = access.folder(findings.folder()).resolve(name + ".spool");
      file = access.open(path, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
    }
    long offset = file.position();
    Channels.newOutputStream(file).write(lines);
    byPath
        .computeIfAbsent(taskPath, any -> new ArrayList<>())
        .add(new Extent(offset, lines.length));
  }
}
