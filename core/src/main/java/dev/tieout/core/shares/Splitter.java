package dev.tieout.core.shares;

import dev.tieout.core.access.Bound;
import dev.tieout.core.access.Piece;
import dev.tieout.core.access.Queries;
import dev.tieout.core.rules.ColumnType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * Halves the largest piece of one side until all are small. A mark counts only if rows lie on both
 * sides of it, so no collation has to be known. Where all rows of a piece share a value, the next
 * column of the index divides them.
 */
final class Splitter {
  /** The optimiser may take a half for empty that is not. */
  private static final double LEAST_SHARE = 0.01;

  /** Within a step of its histogram, PostgreSQL knows less of text than an even split does. */
  private static final int ESTIMATED_PARTS = 24;

  private static final double LEEWAY = 1.4;

  /**
   * A piece with rows, and the ends of the column by which it is to be divided.
   *
   * @param taken the columns that its bounds test
   */
  record Leaf(int node, long rows, int column, String first, String last, Set<Integer> taken) {}

  private final KeyIndex index;
  private final boolean showsKeys;
  private final PieceTree tree;
  private final PriorityQueue<Leaf> open =
      new PriorityQueue<>(Comparator.comparingLong(Leaf::rows).reversed());
  private final List<Leaf> leaves = new ArrayList<>();

  Splitter(KeyIndex index, int column, long pieceRows, boolean showsKeys) {
    this.index = index;
    this.showsKeys = showsKeys;
    tree = new PieceTree(index.columns(), index.whole().rows());
    enter(0, index.whole().rows(), column, Set.of());
    while (!open.isEmpty()) {
      Leaf leaf = open.remove();
      if (leaf.rows() <= LEEWAY * pieceRows
          || tree.leaves() >= PieceTree.MAX_LEAVES
          || !split(leaf)) {
        leaves.add(leaf);
      }
    }
  }

  PieceTree tree() {
    return tree;
  }

  /** Those that held rows. Each mark bounds some of them. */
  List<Leaf> leaves() {
    return leaves;
  }

  /** Opens a node for division by a column that its bounds do not test yet. */
  private void enter(int node, long rows, int column, Set<Integer> taken) {
    Piece piece = tree.piece(node);
    Optional<String> first = index.valueAt(piece, column, 0);
    Optional<String> last = index.valueAt(piece, column, -1);
    if (first.isPresent() && last.isPresent()) {
      open.add(new Leaf(node, rows, column, first.get(), last.get(), taken));
    }
  }

  private boolean split(Leaf leaf) {
    if (leaf.first().equals(leaf.last())) {
      return showsKeys && Midpoints.fits(leaf.first()) && pin(leaf);
    }
    return Midpoints.between(leaf.first(), leaf.last(), type(leaf))
        .anyMatch(guess -> halve(leaf, guess));
  }

  private boolean halve(Leaf leaf, String guess) {
    Optional<String> after =
        index.valueAt(part(leaf, Bound.Place.AT_LEAST, guess), leaf.column(), 0);
    if (after.isEmpty()) {
      return false;
    }
    String mark = type(leaf).textual() ? startOf(after.get(), guess) : guess;
    if (!showsKeys && (mark.equals(after.get()) || mark.equals(leaf.last()))) {
      return false;
    }
    Piece low = part(leaf, Bound.Place.BELOW, mark);
    Optional<String> before = index.valueAt(low, leaf.column(), -1);
    // A list of datasets gives one's values, and each of them has to read the mark.
    if (before.isEmpty()
        || (!index.relation().parts().isEmpty() && index.estimate(low).isEmpty())) {
      return false;
    }
    long lower = Math.round(leaf.rows() * share(leaf, low, part(leaf, Bound.Place.AT_LEAST, mark)));
    Set<Integer> taken = take(leaf);
    open.add(half(leaf, Bound.Place.BELOW, mark, lower, leaf.first(), before.orElseThrow(), taken));
    open.add(
        half(
            leaf,
            Bound.Place.AT_LEAST,
            mark,
            leaf.rows() - lower,
            after.get(),
            leaf.last(),
            taken));
    return true;
  }

  private double share(Leaf leaf, Piece low, Piece high) {
    if (!type(leaf).numeric()
        && !type(leaf).dated()
        && leaf.rows() * ESTIMATED_PARTS < index.whole().rows()) {
      return 0.5;
    }
    double below = 1.0 + index.estimate(low).map(Queries.Estimate::rows).orElse(0L);
    double rest = 1.0 + index.estimate(high).map(Queries.Estimate::rows).orElse(0L);
    return Math.max(LEAST_SHARE, Math.min(1 - LEAST_SHARE, below / (below + rest)));
  }

  private Leaf half(
      Leaf leaf,
      Bound.Place place,
      String mark,
      long rows,
      String first,
      String last,
      Set<Integer> taken) {
    return new Leaf(
        tree.add(leaf.node(), leaf.column(), place, mark, rows),
        rows,
        leaf.column(),
        first,
        last,
        taken);
  }

  /** An index seeks on its next column only under an equality. */
  private boolean pin(Leaf leaf) {
    String value = leaf.first();
    Piece pinned = part(leaf, Bound.Place.AT, value);
    Set<Integer> passed = new HashSet<>(leaf.taken());
    passed.add(leaf.column());
    Optional<Queries.Estimate> size = index.estimate(pinned);
    OptionalInt next =
        size.map(all -> index.seekable(pinned, all, passed)).orElse(OptionalInt.empty());
    if (next.isEmpty() || index.valueAt(pinned, next.getAsInt(), 0).isEmpty()) {
      return false;
    }
    Set<Integer> taken = take(leaf);
    tree.add(leaf.node(), leaf.column(), Bound.Place.BELOW, value, 0);
    tree.add(leaf.node(), leaf.column(), Bound.Place.ABOVE, value, 0);
    enter(
        tree.add(leaf.node(), leaf.column(), Bound.Place.AT, value, leaf.rows()),
        leaf.rows(),
        next.getAsInt(),
        taken);
    return true;
  }

  /** NULL passes no test of a column, so it gets a piece of its own beside the first. */
  private Set<Integer> take(Leaf leaf) {
    Set<Integer> taken = new HashSet<>(leaf.taken());
    if (taken.add(leaf.column())) {
      tree.add(leaf.node(), leaf.column(), Bound.Place.NULL, "", 0);
    }
    return taken;
  }

  /** A mark made of the keys' own letters, unless accented, sorts alike under more collations. */
  private static String startOf(String key, String guess) {
    int[] points = key.codePoints().limit(guess.codePoints().count()).toArray();
    String start = new String(points, 0, points.length);
    return StringUtils.isAsciiPrintable(guess) && !StringUtils.isAsciiPrintable(start)
        ? guess
        : start;
  }

  private Piece part(Leaf leaf, Bound.Place place, String mark) {
    return tree.piece(leaf.node()).and(new Bound(index.columns().get(leaf.column()), place, mark));
  }

  private ColumnType type(Leaf leaf) {
    return index.columns().get(leaf.column()).type();
  }
}
