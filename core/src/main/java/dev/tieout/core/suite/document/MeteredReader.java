package dev.tieout.core.suite.document;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/**
 * Limits how much the parser may read for one value. SnakeYAML's time grows with the square of an
 * unbroken value's length, so it must be stopped while it reads.
 */
final class MeteredReader extends FilterReader {
  private static final int MAX_VALUE_LENGTH = 1024 * 1024;

  private int sinceLastValue;

  /** One value passed the limit. */
  static final class ValueTooLongException extends RuntimeException {}

  MeteredReader(Reader text) {
    super(text);
  }

  void valueEnded() {
    sinceLastValue = 0;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    if (sinceLastValue > MAX_VALUE_LENGTH) {
      throw new ValueTooLongException();
    }
    int count = super.read(buffer, offset, length);
    sinceLastValue += count;
    return count;
  }
}
