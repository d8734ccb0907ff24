package dev.tieout.core.shares;

import dev.tieout.core.access.Bound;
import dev.tieout.core.access.Piece;
import dev.tieout.core.rules.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Grows {@link Cuts}, and deals its leaves out to shares. */
final class PieceTree {
  /** The tree travels with each task. */
  static final int MAX_LEAVES = 512;

  private final List<Column> columns;
  private final List<Cuts.Node> nodes = new ArrayList<>();
  private final Map<Integer, Long> rowsByLeaf = new TreeMap<>();

  /** Its root is node 0. */
  PieceTree(List<Column> columns, long rows) {
    this.columns = columns;
    add(Cuts.NONE, Cuts.NONE, Bound.Place.NULL, "", rows);
  }

  /** Equal runs of pages. The last is open, since the table may grow. */
  static PieceTree ofPages(long first, long end, long rows, long pieceRows) {
    PieceTree tree = new PieceTree(List.of(), rows);
    int pieces =
        (int) Math.min(Math.min(MAX_LEAVES, end - first), (rows + pieceRows - 1) / pieceRows);
    tree.halve(0, first, end, pieces, rows);
    return tree;
  }

  /** Returns the new node. */
  int add(int parent, int column, Bound.Place place, String mark, long rows) {
    nodes.add(new Cuts.Node(parent, column, place, mark, Cuts.NONE));
    rowsByLeaf.remove(parent);
    rowsByLeaf.put(nodes.size() - 1, rows);
    return nodes.size() - 1;
  }

  int leaves() {
    return rowsByLeaf.size();
  }

  /** Together they hold every row once. */
  List<Piece> pieces() {
    return rowsByLeaf.keySet().stream().map(this::piece).toList();
  }

  Piece piece(int node) {
    return piece(node, columns);
  }

  /** The same bounds on another side's columns. */
  Piece piece(int node, List<Column> on) {
    return new Cuts(on, nodes).piece(nodes.get(node));
  }

  /** Shares of about so many rows, or larger ones if there would be more than {@code most}. */
  Cuts deal(long shareRows, int most) {
    long rows = rowsByLeaf.values().stream().mapToLong(Long::longValue).sum();
    // Two neighbours that are not joined hold more than the size.
    long size = leaves() <= most ? shareRows : Math.max(shareRows, 2 * rows / most + 1);
    List<Cuts.Node> dealt = new ArrayList<>(nodes);
    int share = 0;
    long held = 0;
    for (Map.Entry<Integer, Long> leaf : rowsByLeaf.entrySet()) {
      if (held > 0 && leaf.getValue() > 0 && held + leaf.getValue() > size) {
        share++;
        held = 0;
      }
      held += leaf.getValue();
      Cuts.Node node = nodes.get(leaf.getKey());
      dealt.set(
          leaf.getKey(),
          new Cuts.Node(node.parent(), node.column(), node.place(), node.mark(), share));
    }
    return new Cuts(columns, dealt);
  }

  private void halve(int node, long from, long to, int pieces, long rows) {
    if (pieces > 1) {
      int first = pieces / 2;
      long middle = from + (to - from) * first / pieces;
      long before = rows * first / pieces;
      String mark = Long.toString(middle);
      halve(add(node, Cuts.NONE, Bound.Place.BELOW, mark, before), from, middle, first, before);
      halve(
          add(node, Cuts.NONE, Bound.Place.AT_LEAST, mark, rows - before),
          middle,
          to,
          pieces - first,
          rows - before);
    }
  }
}
