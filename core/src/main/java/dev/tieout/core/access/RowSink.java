package dev.tieout.core.access;

import java.util.OptionalInt;

/** Takes rows, each as one value for every column in order and then {@link #endRow()}. */
public interface RowSink {
  ValueSink column(int index);

  void endRow();

  /**
   * The length at which a value ends the read, if any. A driver holds a row whole before anyone
   * sees its size, so the database should send no more of a value than this.
   */
  default OptionalInt refusedLength() {
    return OptionalInt.empty();
  }
}
