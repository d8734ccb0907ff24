package dev.tieout.core.compare;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tieout.core.failure.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.function.IntPredicate;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** A temporary file, written and then read once. It has no name, so a kill leaves no data. */
final class SpillFile implements AutoCloseable {
  private static final int BUFFER_BYTES = 32 * 1024;
  private static final int HEADER_BYTES = Character.BYTES + Long.BYTES + Integer.BYTES;

  private final FileChannel channel;
  private ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);

  SpillFile() {
    channel =
        onDisk(
            () ->
                FileChannel.open(
                    Files.createTempFile("tieout-", ".spill"), READ, WRITE, DELETE_ON_CLOSE));
  }

  void write(long[] values) {
    makeRoom(values.length * Long.BYTES);
    for (long value : values) {
      buffer.putLong(value);
    }
  }

  void write(Row row) {
    write('\0', row.bytes, 0, row.bytes.length, row.surplus);
  }

  /** A reader may pass over rows by their label. */
  void write(char label, byte[] bytes, int start, int end, long surplus) {
    makeRoom(HEADER_BYTES + end - start);
    buffer.putChar(label).putLong(surplus).putInt(end - start).put(bytes, start, end - start);
  }

  /** Ends writing and starts reading. */
  void rewind() {
    flush();
    onDisk(() -> channel.position(0));
    buffer.flip();
  }

  boolean hasMore() {
    return fill(1);
  }

  long readLong() {
    fill(Long.BYTES);
    return buffer.getLong();
  }

  /** The next row, or null at the end. */
  @Nullable Row readRow() {
    return readRow(label -> true);
  }

  @Nullable Row readRow(IntPredicate wanted) {
    while (fill(HEADER_BYTES)) {
      char label = buffer.getChar();
      long surplus = buffer.getLong();
      int length = buffer.getInt();
      fill(length);
      if (wanted.test(label)) {
        byte[] bytes = new byte[length];
        buffer.get(bytes);
        return new Row(bytes, surplus);
      }
      buffer.position(buffer.position() + length);
    }
    return null;
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(channel); // nothing in it is needed any more
  }

  private void makeRoom(int size) {
    if (buffer.remaining() < size) {
      flush();
      if (buffer.capacity() < size) {
        buffer = ByteBuffer.allocate(size);
      }
    }
  }

  private void flush() {
    buffer.flip();
    while (buffer.hasRemaining()) {
      onDisk(() -> channel.write(buffer));
    }
    buffer.clear();
  }

  private boolean fill(int size) {
    if (buffer.remaining() >= size) {
      return true;
    }
    buffer.compact();
    int read = 0;
    while (buffer.position() < size && read >= 0) {
      read = onDisk(() -> channel.read(buffer));
    }
    return buffer.flip().remaining() >= size;
  }

  private static <T> T onDisk(IOSupplier<T> work) {
    try {
      return work.get();
    } catch (IOException e) {
      String folder = System.getProperty("java.io.tmpdir");
      throw new Failure(
          "cannot keep rows in the temporary folder " + folder + ": " + e.getMessage());
    }
  }
}
