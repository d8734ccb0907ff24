package dev.tieout.cli.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Head;
import dev.tieout.core.ledger.StoredEntry;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * The file of entries, one a line, as it stood when it was opened. A kill can leave half a line at
 * the end: that is no entry, so readers ignore it and the next writer replaces it.
 */
final class EntryFile implements Closeable {
  private static final int BLOCK = 16 * 1024;

  /** An entry, where it starts, and where the next one does. */
  record Line(long offset, long next, StoredEntry stored) {}

  private final FileChannel channel;
  private final ByteBuffer block = ByteBuffer.allocate(BLOCK);
  private final long end;

  private EntryFile(FileChannel channel) throws IOException {
    this.channel = channel;
    long size = channel.size();
    long tail = startOfLine(size);
    // An editor may drop the last line feed, which leaves the entry whole.
    end = tail < size && isJson(read(tail, size).stored().text()) ? size : tail;
  }

  static EntryFile forReading(Path file) throws IOException {
    return new EntryFile(FileChannel.open(file, READ));
  }

  /** The caller holds the ledger's lock. */
  static EntryFile forAppending(Path file) throws IOException {
    return new EntryFile(new LedgerAccess(file).open(file, READ, WRITE, CREATE));
  }

  long end() {
    return end;
  }

  Head head() throws IOException {
    if (end == 0) {
      return Head.EMPTY;
    }
    StoredEntry last = at(startOfLine(end - 1)).stored();
    if (!last.isUnedited()) {
      throw new IOException("its last entry was edited, so nothing can be chained to it");
    }
    return last.head();
  }

  /** Adds one entry; open the file again for another. */
  void append(StoredEntry entry, boolean durably) throws IOException {
    String lead = startOfLine(end) == end ? "" : "\n";
    ByteBuffer bytes = ByteBuffer.wrap((lead + entry.text() + "\n").getBytes(UTF_8));
    channel.truncate(end).position(end);
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
    if (durably) {
      channel.force(false);
    }
  }

  Line at(long offset) throws IOException {
    return read(offset, end);
  }

  Iterator<StoredEntry> entries() {
    return Stream.iterate(unlessAtEnd(0), Objects::nonNull, line -> unlessAtEnd(line.next()))
        .map(Line::stored)
        .iterator();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private @Nullable Line unlessAtEnd(long offset) {
    return offset < end ? Uncheck.get(() -> at(offset)) : null;
  }

  /** A line's {@code next} counts its line feed, even where that is still to be written. */
  private Line read(long offset, long limit) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    int length = BLOCK;
    while (length == BLOCK) {
      int filled = fill(offset + text.size(), limit);
      length = 0;
      while (length < filled && block.get(length) != '\n') {
        length++;
      }
      text.write(block.array(), 0, length);
    }
    return new Line(offset, offset + text.size() + 1, new StoredEntry(text.toString(UTF_8)));
  }

  /** The position after the last line feed before the limit. */
  private long startOfLine(long limit) throws IOException {
    for (long to = limit; to > 0; to -= BLOCK) {
      long from = Math.max(0, to - BLOCK);
      for (int index = fill(from, to) - 1; index >= 0; index--) {
        if (block.get(index) == '\n') {
          return from + index + 1;
        }
      }
    }
    return 0;
  }

  private int fill(long from, long limit) throws IOException {
    block.clear().limit((int) Math.max(0, Math.min(BLOCK, limit - from)));
    int read = 0;
    while (block.hasRemaining() && read >= 0) {
      read = channel.read(block, from + block.position());
    }
    return block.position();
  }

  private static boolean isJson(String text) {
    try {
      return Json.MAPPER.readTree(text).isObject();
    } catch (IOException cutShort) {
      return false;
    }
  }
}
