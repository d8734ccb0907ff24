package dev.tieout.core.ledger;

import java.io.OutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;

/** Digests one entry's findings as they are written to it, in their stored order. */
public final class FindingsDigest extends OutputStream {
  private final MessageDigest digest = DigestUtils.getSha256Digest();
  private long lines;

  /** How many lines of findings an entry has, and the SHA-256 of their bytes. */
  public record Value(long count, String digest) {}

  @Override
  public void write(int oneByte) {
    write(new byte[] {(byte) oneByte});
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    digest.update(bytes, offset, length);
    for (int index = offset; index < offset + length; index++) {
      if (bytes[index] == '\n') {
        lines++;
      }
    }
  }

  /** Call once, after the last write. */
  public Value finish() {
    return new Value(lines, HexFormat.of().formatHex(digest.digest()));
  }
}
