package dev.tieout.core.compare;

import dev.tieout.core.access.RowSink;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import java.util.function.Consumer;

/** Applies the rules to single rows, which are given as a database would give them. */
public final class RowJudge {
  private final RowLayout layout;
  private final RowBuffer buffer = new RowBuffer();
  private final Both<RowEncoder> encoders;

  public RowJudge(RowLayout layout) {
    this.layout = layout;
    encoders = Both.from(side -> new RowEncoder(layout.columns(), side, buffer, () -> {}));
  }

  /** How two rows under one key differ. It has no changes if they agree or are within tolerance. */
  public Difference compare(Consumer<RowSink> source, Consumer<RowSink> target) {
    return Leftovers.between(layout, encode(Side.SOURCE, source), encode(Side.TARGET, target), 1);
  }

  private Row encode(Side side, Consumer<RowSink> row) {
    row.accept(encoders.on(side));
    return new Row(buffer.take(), 0);
  }
}
