package dev.tieout.core.compare;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tieout.core.failure.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** A temporary file, written and then read once. It has no name, so a kill leaves no data. */
final class SpillFile implements AutoCloseable {
  private static final int BUFFER_BYTES = 8 * 1024;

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
    makeRoom(Long.BYTES + Integer.BYTES + row.bytes.length);
    buffer.putLong(row.surplus).putInt(row.bytes.length).put(row.bytes);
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
    if (!fill(Long.BYTES + Integer.BYTES)) {
      return null;
    }
    long surplus = buffer.getLong();
    byte[] bytes = new byte[buffer.getInt()];
    fill(bytes.length);
    buffer.get(bytes);
    return new Row(bytes, surplus);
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
