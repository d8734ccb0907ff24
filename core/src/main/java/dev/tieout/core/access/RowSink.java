package dev.tieout.core.access;

/** Takes rows, each as one value for every column in order and then {@link #endRow()}. */
public interface RowSink {
  ValueSink column(int index);

  void endRow();
}
