package dev.tieout.core.explain;

import dev.tieout.core.compare.Change;
import java.util.List;

/** Two unequal values of one column, to try clues on. */
interface ValuePair {
  /** For values that no clue can fit. */
  ValuePair UNEXPLAINED =
      new ValuePair() {
        @Override
        public List<Clue> suggestions() {
          return List.of();
        }

        @Override
        public boolean fits(Clue clue) {
          return false;
        }
      };

  /** Every clue that fits, and maybe others, with the best of one cause first. */
  List<Clue> suggestions();

  boolean fits(Clue clue);

  static ValuePair of(Change change) {
    return switch (change.column().rule().form()) {
      case PLACES, SIGNIFICANT, FLOAT, EXACT, AS_WRITTEN -> NumberPair.of(change);
      case DAY, TIMESTAMP, TIME -> TimePair.of(change);
      case TEXT, UUID, JSON, PRINTED -> TextPair.of(change);
      case INTERVAL, BINARY -> UNEXPLAINED;
    };
  }
}
