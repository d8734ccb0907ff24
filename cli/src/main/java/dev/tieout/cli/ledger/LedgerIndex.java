package dev.tieout.cli.ledger;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tieout.core.hash.Sha256;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.verdict.Status;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds entries without reading the ledger. It is only a cache: it catches up with the entries
 * whenever it is used, and starts again if it no longer fits them.
 */
final class LedgerIndex {
  private static final int FORMAT = 1;
  private static final int ENTRIES_IN_MEMORY = 50_000;

  /**
   * How far the saved lists reach. It is replaced last and at once, so a kill changes nothing.
   *
   * @param lastDigest of the line at {@code lastOffset}, to tell this ledger from another
   * @param lengths in bytes, by list; whatever a file holds beyond that does not count
   */
  private record Mark(
      int format, long next, long lastOffset, String lastDigest, Map<String, Long> lengths) {
    static final Mark START = new Mark(FORMAT, 0, 0, "", Map.of());
  }

  private final Path folder;
  private final EntryFile entries;
  private final Map<String, ByteArrayOutputStream> unsaved = new HashMap<>();
  private Mark mark;

  private LedgerIndex(Path folder, EntryFile entries) {
    this.folder = folder;
    this.entries = entries;
    mark = savedMark();
  }

  /** Indexes the entries that are new, on disk; the caller holds the index's lock. */
  static LedgerIndex saved(Path folder, EntryFile entries, LedgerAccess access) throws IOException {
    LedgerIndex index = new LedgerIndex(folder, entries);
    index.catchUp(access);
    return index;
  }

  /** Indexes the entries that are new in memory, for a ledger that cannot be written. */
  static LedgerIndex unsaved(Path folder, EntryFile entries) throws IOException {
    LedgerIndex index = new LedgerIndex(folder, entries);
    index.catchUp(null);
    return index;
  }

  /** The offsets of the entries that may match, newest first. */
  PrimitiveIterator.OfLong candidates(LedgerQuery query) throws IOException {
    IndexKey key = IndexKey.narrowest(query);
    ByteArrayOutputStream recent = unsaved.getOrDefault(key.list(), new ByteArrayOutputStream());
    return LongStream.concat(
            Postings.candidates(ByteBuffer.wrap(recent.toByteArray()), key, query),
            Postings.candidates(savedList(key.list()), key, query))
        .iterator();
  }

  /** Whether some line could not be indexed, so that a search may miss it. */
  boolean hasDamage() {
    String list = IndexKey.DAMAGED.list();
    return unsaved.containsKey(list) || mark.lengths().containsKey(list);
  }

  private ByteBuffer savedList(String list) throws IOException {
    Long length = mark.lengths().get(list);
    if (length == null) {
      return ByteBuffer.allocate(0);
    }
    try (FileChannel file = FileChannel.open(folder.resolve(list))) {
      return file.map(FileChannel.MapMode.READ_ONLY, 0, length);
    }
  }

  private Mark savedMark() {
    try {
      Mark saved = Json.read(Files.readString(folder.resolve("mark.json")), Mark.class);
      return saved != null && saved.format() == FORMAT && fits(saved) ? saved : Mark.START;
    } catch (IOException | UncheckedIOException missingOrBroken) {
      return Mark.START;
    }
  }

  private boolean fits(Mark saved) throws IOException {
    for (Map.Entry<String, Long> list : saved.lengths().entrySet()) {
      if (Files.size(folder.resolve(list.getKey())) < list.getValue()) {
        return false;
      }
    }
    return Sha256.of(entries.at(saved.lastOffset()).stored().text()).equals(saved.lastDigest());
  }

  /** Without access, nothing is saved. */
  private void catchUp(@Nullable LedgerAccess access) throws IOException {
    long offset = mark.next();
    for (int count = 1; offset < entries.end(); count++) {
      EntryFile.Line line = entries.at(offset);
      add(line);
      offset = line.next();
      if (access != null && (offset >= entries.end() || count % ENTRIES_IN_MEMORY == 0)) {
        save(line, access);
      }
    }
  }

  private void add(EntryFile.Line line) {
    if (!line.stored().isUnedited()) {
      add(IndexKey.DAMAGED, line.offset(), Instant.EPOCH, Status.FAILED);
      return;
    }
    EntrySummary entry = line.stored().summary();
    IndexKey.of(entry).forEach(key -> add(key, line.offset(), entry.startedAt(), entry.status()));
  }

  private void add(IndexKey key, long offset, Instant startedAt, Status status) {
    unsaved
        .computeIfAbsent(key.list(), list -> new ByteArrayOutputStream())
        .writeBytes(Postings.encode(offset, key, startedAt, status));
  }

  private void save(EntryFile.Line last, LedgerAccess access) throws IOException {
    Path markFile = folder.resolve("mark.json");
    if (mark.next() == 0) {
      Files.deleteIfExists(markFile);
    }
    Map<String, Long> lengths = new HashMap<>(mark.lengths());
    for (Map.Entry<String, ByteArrayOutputStream> list : unsaved.entrySet()) {
      long length = lengths.getOrDefault(list.getKey(), 0L);
      try (FileChannel file = access.open(folder.resolve(list.getKey()), CREATE, WRITE)) {
        list.getValue().writeTo(Channels.newOutputStream(file.position(length)));
        file.force(false);
      }
      lengths.put(list.getKey(), length + list.getValue().size());
    }
    unsaved.clear();
    mark = new Mark(FORMAT, last.next(), last.offset(), Sha256.of(last.stored().text()), lengths);
    Path draft = folder.resolve("mark.draft");
    access.open(draft, CREATE, WRITE).close();
    Files.writeString(draft, Json.write(mark));
    Files.move(draft, markFile, ATOMIC_MOVE);
  }
}
