package dev.tieout.cli.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.LedgerQuery;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Finds entries without parsing the ledger. Each has a record of its offset, its start, and a Bloom
 * filter of what it is looked up by. It is only a cache: it catches up with the entries whenever it
 * is used, and starts again if it no longer fits them.
 */
final class LedgerIndex {
  private static final int STARTED = 8;
  private static final int FILTER = 16;
  private static final int FILTER_BITS = 256;
  private static final int BITS_PER_TERM = 4;
  private static final int SIZE = FILTER + FILTER_BITS / Byte.SIZE;

  /**
   * Stands for the start of a repair, or of an entry that was edited. Every search meets such an
   * entry.
   */
  private static final long UNKNOWN = Long.MIN_VALUE;

  /** Reading fewer entries than this again is quicker than replacing the file. */
  private static final int WORTH_SAVING = 100;

  private static final ByteBuffer NONE = ByteBuffer.allocate(0);

  private final Path file;
  private final ByteBuffer saved;
  private final ByteBuffer added;
  private final EntryFile entries;

  LedgerIndex(Path file, EntryFile entries) throws IOException {
    this.file = file;
    this.entries = entries;
    saved = fitting();
    ByteArrayOutputStream records = new ByteArrayOutputStream();
    long offset = saved.hasRemaining() ? entries.at(saved.getLong(saved.limit() - SIZE)).next() : 0;
    while (offset < entries.end()) {
      EntryFile.Line line = entries.at(offset);
      records.write(recordOf(line));
      offset = line.next();
    }
    added = ByteBuffer.wrap(records.toByteArray());
  }

  /** The offsets of the entries that may match, newest first. */
  PrimitiveIterator.OfLong candidates(LedgerQuery query) {
    return LongStream.concat(candidates(added, query), candidates(saved, query)).iterator();
  }

  /** Replaces the file at once, so neither a kill nor another process can leave it half made. */
  void save(LedgerAccess access) throws IOException {
    if (added.limit() >= WORTH_SAVING * SIZE) {
      Path draft =
          access.folder(requireNonNull(file.getParent())).resolve(UUID.randomUUID() + ".draft");
      try (FileChannel out = access.open(draft, CREATE_NEW, WRITE)) {
        for (ByteBuffer records :
            List.of(saved.duplicate(), added.duplicate(), seal(saved, added))) {
          while (records.hasRemaining()) {
            out.write(records);
          }
        }
        out.force(false);
        Files.move(draft, file, ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    }
  }

  private static LongStream candidates(ByteBuffer records, LedgerQuery query) {
    long since = query.since() == null ? Long.MIN_VALUE : query.since().getEpochSecond();
    long until = query.until() == null ? Long.MAX_VALUE : query.until().getEpochSecond();
    String status = query.status() == null ? null : query.status().label();
    int[] wanted =
        bits(
            Stream.of(query.runId(), query.suite(), query.reconciliation(), query.table(), status));
    return IntStream.iterate(records.limit() - SIZE, at -> at >= 0, at -> at - SIZE)
        .filter(
            at -> {
              long started = records.getLong(at + STARTED);
              boolean possible = started >= since && started <= until;
              for (int bit : wanted) {
                possible &= (records.get(at + FILTER + bit / 8) >> (bit % 8) & 1) == 1;
              }
              return possible || started == UNKNOWN;
            })
        .mapToLong(records::getLong);
  }

  private static byte[] recordOf(EntryFile.Line line) {
    EntrySummary entry =
        line.stored().isUnedited() && line.stored().repair().isEmpty()
            ? line.stored().summary()
            : null;
    byte[] record =
        ByteBuffer.allocate(SIZE)
            .putLong(line.offset())
            .putLong(entry == null ? UNKNOWN : entry.startedAt().getEpochSecond())
            .array();
    if (entry != null) {
      Stream<String> terms =
          Stream.of(entry.runId(), entry.suite(), entry.reconciliation(), entry.status().label());
      for (int bit : bits(Stream.concat(terms, entry.tableNames().stream()))) {
        record[FILTER + bit / 8] |= (byte) (1 << (bit % 8));
      }
    }
    return record;
  }

  /** Java specifies both the hash and the generator, so these can be stored. */
  private static int[] bits(Stream<@Nullable String> terms) {
    return terms
        .filter(Objects::nonNull)
        .flatMapToInt(
            term -> IntStream.generate(new Random(term.hashCode())::nextInt).limit(BITS_PER_TERM))
        .map(random -> Math.floorMod(random >> 8, FILTER_BITS))
        .toArray();
  }

  /** The saved records, or none unless the seal that follows them still holds. */
  private ByteBuffer fitting() {
    try (FileChannel channel = FileChannel.open(file)) {
      ByteBuffer whole = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
      ByteBuffer records = whole.slice(0, whole.limit() - Long.BYTES);
      return whole.position(records.limit()).equals(seal(NONE, records)) ? records : NONE;
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException missingOrBroken) {
      return NONE;
    }
  }

  /** A checksum of all records, and of the line that the last one points at. */
  private ByteBuffer seal(ByteBuffer first, ByteBuffer last) throws IOException {
    CRC32 sum = new CRC32();
    Stream.of(first, last).forEach(records -> sum.update(records.duplicate()));
    sum.update(UTF_8.encode(entries.at(last.getLong(last.limit() - SIZE)).stored().text()));
    return ByteBuffer.allocate(Long.BYTES).putLong(0, sum.getValue());
  }
}
