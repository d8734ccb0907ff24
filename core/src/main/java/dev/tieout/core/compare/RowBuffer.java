package dev.tieout.core.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.MurmurHash3;

/** Builds the bytes of rows, cell by cell, as {@link Row} describes them. */
final class RowBuffer {
  /** A longer value is kept as its start and its digest, so that a row's size has a bound. */
  private static final int MAX_VALUE_BYTES = 1024;

  private byte[] bytes = new byte[256];
  private int length;

  void addNull() {
    reserve(1);
    bytes[length++] = Row.NULL;
  }

  void addLong(long value) {
    reserve(9);
    bytes[length] = Row.LONG;
    Row.LONGS.set(bytes, length + 1, value);
    length += 9;
  }

  void addText(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    addText(utf8, 0, utf8.length);
  }

  void addText(byte[] utf8, int offset, int size) {
    if (size <= MAX_VALUE_BYTES) {
      addWhole(utf8, offset, size);
      return;
    }
    int cut = MAX_VALUE_BYTES;
    while (cut > MAX_VALUE_BYTES - 3 && (utf8[offset + cut] & 0xC0) == 0x80) {
      cut--;
    }
    addWhole(new String(utf8, offset, cut, UTF_8) + digest(utf8, offset, size));
  }

  void addBinary(byte[] value, int offset, int size) {
    String hex = HexFormat.of().formatHex(value, offset, offset + Math.min(size, MAX_VALUE_BYTES));
    addWhole(size <= MAX_VALUE_BYTES ? hex : hex + digest(value, offset, size));
  }

  int length() {
    return length;
  }

  /** Empties the buffer into another. */
  void moveTo(RowBuffer other) {
    if (length > 0) {
      other.reserve(length);
      System.arraycopy(bytes, 0, other.bytes, other.length, length);
      other.length += length;
      length = 0;
    }
  }

  /** The row that starts at the offset and is the buffer's last. */
  Row lastRow(int start) {
    return new Row(Arrays.copyOfRange(bytes, start, length), 0);
  }

  /** Of the row that starts at the offset. */
  int bucket(int start, int keyCount, int buckets) {
    return Math.floorMod(Row.keyHash(bytes, start, keyCount), buckets);
  }

  /** 64 bits in which every byte of the buffer counts. */
  long digest() {
    return MurmurHash3.hash128x64(bytes, 0, length, 0)[0];
  }

  /** Adds the one row that it holds. */
  void addTo(KeySketch sketch, int keyCount, long hash) {
    sketch.add(bytes, Row.endOf(bytes, 0, keyCount), hash);
  }

  void dropFrom(int offset) {
    length = offset;
  }

  /** Empties the buffer. */
  byte[] take() {
    byte[] taken = Arrays.copyOf(bytes, length);
    length = 0;
    return taken;
  }

  private void addWhole(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    addWhole(utf8, 0, utf8.length);
  }

  private void addWhole(byte[] utf8, int offset, int size) {
    reserve(3 + size);
    bytes[length] = Row.TEXT;
    bytes[length + 1] = (byte) (size >> 8);
    bytes[length + 2] = (byte) size;
    System.arraycopy(utf8, offset, bytes, length + 3, size);
    length += 3 + size;
  }

  private void reserve(int more) {
    if (length + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (length + more));
    }
  }

  private static String digest(byte[] value, int offset, int size) {
    MessageDigest digest = DigestUtils.getSha256Digest();
    digest.update(value, offset, size);
    return "…sha256:" + HexFormat.of().formatHex(digest.digest());
  }
}
