package dev.tieout.core.explain;

import dev.tieout.core.compare.Change;
import java.util.ArrayList;
import java.util.List;

/**
 * How many rows differ in a column, and the clues that fit every one of them.
 *
 * <p>The first row proposes clues and the others can only strike them out, so a column with no
 * pattern soon costs nothing.
 */
public record ColumnClues(long rows, List<Clue> clues) {

  public ColumnClues plus(ColumnClues other) {
    return new ColumnClues(
        rows + other.rows, clues.stream().filter(other.clues::contains).toList());
  }

  /** Gathers one column's changes. */
  public static final class Builder {
    private final List<Clue> clues = new ArrayList<>();
    private long rows;

    public void add(Change change, long count) {
      if (rows == 0 || !clues.isEmpty()) {
        ValuePair values = ValuePair.of(change);
        if (rows == 0) {
          clues.addAll(values.suggestions());
        }
        clues.removeIf(clue -> !values.fits(clue));
      }
      rows += count;
    }

    public ColumnClues build() {
      return new ColumnClues(rows, List.copyOf(clues));
    }
  }
}
