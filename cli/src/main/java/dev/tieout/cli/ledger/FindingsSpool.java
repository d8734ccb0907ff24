package dev.tieout.cli.ledger;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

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
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Holds one reconciliation's findings on disk while its tasks deliver them in any order. */
public final class FindingsSpool implements Closeable {
  /** Where the lines of one page are. */
  record Extent(long offset, int length, long checksum) {}

  private final FindingsFolder findings;
  private final LedgerAccess access;
  private final Path path;
  private final Map<String, List<Extent>> byPath = new HashMap<>();
  private List<Extent> kept = List.of();
  private @Nullable FileChannel file;

  /** Beside the ledger, because the temporary folder may be memory, and a run may be resumed. */
  FindingsSpool(FindingsFolder findings, LedgerAccess access, Path path) {
    this.access = access;
    this.findings = findings;
    this.path = path;
  }

  /** Safe across threads. One task's pages come in order. */
  Extent add(String task, FindingPage page) throws IOException {
    byte[] lines = Finding.lines(page);
    Extent extent =
        new Extent(lines.length == 0 ? 0 : append(lines), lines.length, checksum(lines));
    adopt(task, extent);
    return extent;
  }

  /** Counts lines that are in the file already as a task's next page. */
  synchronized void adopt(String task, Extent extent) {
    if (extent.length() > 0) {
      byPath.computeIfAbsent(task, any -> new ArrayList<>()).add(extent);
    }
  }

  /** A machine that lost power may not have written them. */
  boolean isSound(Extent extent) throws IOException {
    return checksum(read(extent)) == extent.checksum();
  }

  synchronized byte[] read(Extent extent) throws IOException {
    byte[] lines = new byte[extent.length()];
    if (lines.length > 0) {
      Channels.newInputStream(file().position(extent.offset())).readNBytes(lines, 0, lines.length);
    }
    return lines;
  }

  /** Chooses the tasks whose findings are stored, and their order. Until then there are none. */
  public synchronized void keep(List<String> paths) {
    kept = paths.stream().flatMap(path -> byPath.getOrDefault(path, List.of()).stream()).toList();
  }

  /** Stores the kept findings in the ledger for good. */
  public synchronized FindingsDigest.Value store() throws IOException {
    FindingsDigest digest = new FindingsDigest();
    if (kept.isEmpty()) {
      return digest.finish();
    }

    Path draft =
        access
            .folder(findings.folder())
            .resolve(journal().getFileName() + "-" + path.getFileName() + ".draft");
    try (FileChannel stored = access.open(draft, CREATE, TRUNCATE_EXISTING, WRITE)) {
      OutputStream out = Channels.newOutputStream(stored);
      for (Extent extent : kept) {
        byte[] lines = read(extent);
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

  /** Removes the file. */
  synchronized void clear() throws IOException {
    close();
    file = null;
    Files.deleteIfExists(path);
  }

  private synchronized long append(byte[] lines) throws IOException {
    long offset = file().size();
    Channels.newOutputStream(file().position(offset)).write(lines);
    return offset;
  }

  private FileChannel file() throws IOException {
    if (file == null) {
      access.folder(journal());
      file = access.open(path, CREATE, READ, WRITE);
    }
    return file;
  }

  private Path journal() {
    return requireNonNull(path.getParent());
  }

  private static long checksum(byte[] lines) {
    CRC32 sum = new CRC32();
    sum.update(lines);
    return sum.getValue();
  }
}
