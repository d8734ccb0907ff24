package dev.tieout.core.compare;

import dev.tieout.core.failure.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A temporary file, written and then read once. It has no name, so a kill leaves no data. */
final class SpillFile implements AutoCloseable {
  private static final int BUFFER_BYTES = 8 * 1024;

  private final FileChannel channel;
  private ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);

  SpillFile() {
    try {
      channel =
          FileChannel.open(
              Files.createTempFile("tieout-", ".spill"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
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
    try {
      channel.position(0);
    } catch (IOException e) {
      throw failure(e);
    }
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
    try {
      channel.close();
    } catch (IOException e) {
      throw failure(e);
    }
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
    try {
      while (buffer.hasRemaining()) {
        channel.write(buffer);
      }
    } catch (IOException e) {
      throw failure(e);
    }
    buffer.clear();
  }

  private boolean fill(int size) {
    if (buffer.remaining() >= size) {
      return true;
    }
    buffer.compact();
    try {
      int read = 0;
      while (buffer.position() < size && read >= 0) {
        read = channel.read(buffer);
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return buffer.flip().remaining() >= size;
  }

  private static Failure failure(IOException cause) {
    return new Failure(
        "cannot keep rows in the temporary folder "
            + System.getProperty("java.io.tmpdir")
            + ": "
            + cause.getMessage());
  }
}
