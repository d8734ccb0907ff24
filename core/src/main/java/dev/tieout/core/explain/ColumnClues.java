package dev.tieout.core.explain;

import dev.tieout.core.compare.Change;
import java.util.ArrayList;
import java.util.List;

/**
 * How many rows differ in a column, and the clues that fit every one of them.
 *
 * <p>The first row proposes clues and the others can only strike them out, so a column with no
 * pattern soon costs nothing.
 *
 * @param zeroDates the rows with a zero date against NULL. They stand apart from the clues, because
 *     a migration that drops them often shifts the other rows too.
 */
public record ColumnClues(long rows, long zeroDates, List<Clue> clues) {

  public ColumnClues plus(ColumnClues other) {
    List<Clue> shared =
        otherRows() == 0
            ? other.clues
            : other.otherRows() == 0
                ? clues
                : clues.stream().filter(other.clues::contains).toList();
    return new ColumnClues(rows + other.rows, zeroDates + other.zeroDates, shared);
  }

  /** The rows that the clues are about. */
  long otherRows() {
    return rows - zeroDates;
  }

  /** Gathers one column's changes. */
  public static final class Builder {
    private final List<Clue> clues = new ArrayList<>();
    private long rows;
    private long zeroDates;

    public void add(Change change, long count) {
      if (change.isZeroDateAgainstNull()) {
        zeroDates += count;
      } else if (rows == zeroDates || !clues.isEmpty()) {
        ValuePair values = ValuePair.of(change);
        if (rows == zeroDates) {
          clues.addAll(values.suggestions());
        }
        clues.removeIf(clue -> !values.fits(clue));
      }
      rows += count;
    }

    public ColumnClues build() {
      return new ColumnClues(rows, zeroDates, List.copyOf(clues));
    }
  }
}
