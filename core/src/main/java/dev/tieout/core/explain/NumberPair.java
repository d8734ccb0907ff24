package dev.tieout.core.explain;

import dev.tieout.core.compare.Change;
import dev.tieout.core.explain.Clue.Cause;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.NumericScale;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** Finds numbers that have lost decimal places. */
record NumberPair(ColumnPair column, BigDecimal source, BigDecimal target) implements ValuePair {
  private static final List<Cause> CAUSES =
      List.of(Cause.ROUNDED, Cause.ROUNDED_OTHERWISE, Cause.CUT_NUMBER);

  static ValuePair of(Change change) {
    BigDecimal source = change.number(Side.SOURCE);
    BigDecimal target = change.number(Side.TARGET);
    return source == null || target == null || change.column().either(ColumnType.Kind.BOOLEAN)
        ? UNEXPLAINED
        : new NumberPair(change.column(), source, target);
  }

  /** A source of round numbers is blamed only where its type can hold no more. */
  @Override
  public List<Clue> suggestions() {
    List<Clue> clues = new ArrayList<>();
    Integer held = column.source().type().places();
    for (Cause cause : CAUSES) {
      for (int places = NumericScale.MAX_PLACES; places >= 0; places--) {
        clues.add(Clue.onTarget(cause, places));
      }
      if (held != null && held <= NumericScale.MAX_PLACES) {
        clues.add(new Clue(cause, Side.SOURCE, held));
      }
    }
    return clues;
  }

  @Override
  public boolean fits(Clue clue) {
    if (clue.cause() == Cause.CUT_NUMBER) {
      return gives(clue, RoundingMode.DOWN);
    }
    return gives(clue, RoundingMode.HALF_UP)
        || (clue.cause() == Cause.ROUNDED_OTHERWISE && gives(clue, RoundingMode.HALF_DOWN));
  }

  private boolean gives(Clue clue, RoundingMode mode) {
    BigDecimal original = clue.side().of(target, source);
    return original.scale() > clue.amount()
        && source.compareTo(target) != 0
        && original.setScale((int) clue.amount(), mode).compareTo(clue.side().of(source, target))
            == 0;
  }
}
