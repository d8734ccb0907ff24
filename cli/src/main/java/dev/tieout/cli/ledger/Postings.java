package dev.tieout.cli.ledger;

import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.verdict.Status;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A list of the index: for each entry, its offset and enough to rule it out without reading it. */
final class Postings {
  private static final int STARTED = 8;
  private static final int KEY = 16;
  private static final int STATUS = 20;
  private static final int SIZE = 24;

  private Postings() {}

  static byte[] encode(long offset, IndexKey key, Instant startedAt, Status status) {
    return ByteBuffer.allocate(SIZE)
        .putLong(offset)
        .putLong(startedAt.getEpochSecond())
        .putInt(key.hash())
        .putInt(status.label().hashCode())
        .array();
  }

  /** The offsets of the entries that may match, newest first. */
  static LongStream candidates(ByteBuffer list, IndexKey key, LedgerQuery query) {
    long since = query.since() == null ? Long.MIN_VALUE : query.since().getEpochSecond();
    long until = query.until() == null ? Long.MAX_VALUE : query.until().getEpochSecond();
    boolean anyStatus = query.status() == null;
    int status = query.status() == null ? 0 : query.status().label().hashCode();
    return IntStream.iterate(list.limit() - SIZE, at -> at >= 0, at -> at - SIZE)
        .filter(at -> list.getInt(at + KEY) == key.hash())
        .filter(at -> anyStatus || list.getInt(at + STATUS) == status)
        .filter(at -> list.getLong(at + STARTED) >= since && list.getLong(at + STARTED) <= until)
        .mapToLong(list::getLong);
  }
}
