package dev.tieout.core.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.writing.Cell;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Keeps rows in a temporary file, so that a repair's memory does not grow with their width. The
 * file has no name, so a kill leaves no data.
 */
@SuppressWarnings("EnumOrdinal") // The file does not outlive the process.
final class RowStore implements AutoCloseable {
  private static final Tag[] TAGS = Tag.values();

  private final FileChannel file;
  private final OutputStream appended;
  private long size;

  /** Where a row is kept. */
  record Slot(long offset, int length) {}

  private enum Tag {
    NULL,
    EXACT,
    FLOATING,
    TEXT,
    BINARY,
    MOMENT,
    TIME_OF_DAY,
    SPECIAL,
    NESTED
  }

  RowStore() {
    file =
        Uncheck.get(
            () ->
                FileChannel.open(
                    Files.createTempFile("tieout-", ".repair"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE));
    appended = new BufferedOutputStream(Channels.newOutputStream(file), 64 * 1024);
  }

  Slot put(List<Cell> row) {
    DataOutputStream out = new DataOutputStream(appended);
    row.forEach(cell -> Uncheck.run(() -> write(cell, out)));
    size += out.size();
    return new Slot(size - out.size(), out.size());
  }

  List<Cell> get(Slot slot) {
    ByteBuffer in = bytes(slot);
    List<Cell> row = new ArrayList<>();
    while (in.hasRemaining()) {
      row.add(read(in));
    }
    return row;
  }

  /** Whether both are absent, or hold the very same values. */
  boolean same(@Nullable Slot one, @Nullable Slot other) {
    return (one == null || other == null)
        ? Objects.equals(one, other)
        : bytes(one).equals(bytes(other));
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(file); // nothing in it is needed any more
  }

  private ByteBuffer bytes(Slot slot) {
    ByteBuffer bytes = ByteBuffer.allocate(slot.length());
    Uncheck.run(appended::flush);
    while (bytes.hasRemaining()) {
      Uncheck.get(() -> file.read(bytes, slot.offset() + bytes.position()));
    }
    return bytes.flip();
  }

  private static void write(Cell cell, DataOutputStream out) throws IOException {
    if (cell instanceof Cell.Exact exact) {
      write(Tag.EXACT, exact.number().unscaledValue().toByteArray(), out);
      out.writeInt(exact.number().scale());
    } else if (cell instanceof Cell.Floating floating) {
      out.write(Tag.FLOATING.ordinal());
      out.writeDouble(floating.number());
      out.writeBoolean(floating.single());
    } else if (cell instanceof Cell.Text text) {
      write(Tag.TEXT, text.bytes(), out);
    } else if (cell instanceof Cell.Binary binary) {
      write(Tag.BINARY, binary.bytes(), out);
    } else if (cell instanceof Cell.Moment moment) {
      out.write(Tag.MOMENT.ordinal());
      out.writeLong(moment.time().toLocalDate().toEpochDay());
      out.writeLong(moment.time().toLocalTime().toNanoOfDay());
    } else if (cell instanceof Cell.TimeOfDay time) {
      out.write(Tag.TIME_OF_DAY.ordinal());
      out.writeLong(time.nanos());
    } else if (cell instanceof Cell.Null) {
      out.write(Tag.NULL.ordinal());
    } else {
      write(
          cell instanceof Cell.Nested ? Tag.NESTED : Tag.SPECIAL, cell.text().getBytes(UTF_8), out);
    }
  }

  private static void write(Tag tag, byte[] bytes, DataOutputStream out) throws IOException {
    out.write(tag.ordinal());
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static Cell read(ByteBuffer in) {
    return switch (TAGS[in.get()]) {
      case NULL -> Cell.Null.NULL;
      case EXACT -> new Cell.Exact(new BigDecimal(new BigInteger(sized(in)), in.getInt()));
      case FLOATING -> new Cell.Floating(in.getDouble(), in.get() != 0);
      case TEXT -> new Cell.Text(sized(in));
      case BINARY -> new Cell.Binary(sized(in));
      case MOMENT ->
          new Cell.Moment(
              LocalDate.ofEpochDay(in.getLong()).atTime(LocalTime.ofNanoOfDay(in.getLong())));
      case TIME_OF_DAY -> new Cell.TimeOfDay(in.getLong());
      case SPECIAL -> new Cell.Special(new String(sized(in), UTF_8));
      case NESTED -> new Cell.Nested(new String(sized(in), UTF_8));
    };
  }

  private static byte[] sized(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }
}
