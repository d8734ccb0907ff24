package dev.tieout.core.shares;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.tieout.core.access.Bound;
import dev.tieout.core.access.Piece;
import dev.tieout.core.rules.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One side's rows as a tree. The children of a node divide its rows by one test, so the leaves hold
 * every row once, in whatever order the database sorts the marks.
 *
 * @param nodes the root first, and each before its children
 */
public record Cuts(List<Column> columns, List<Cuts.Node> nodes) {
  /** For a node that has no parent, no column or no share. */
  static final int NONE = -1;

  /**
   * The rows of its parent that are within one more bound.
   *
   * @param column its place among the columns; none for the page
   * @param share of a leaf
   */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  public record Node(int parent, int column, Bound.Place place, String mark, int share) {}

  /** The pieces of one share; with null, of all. */
  List<Piece> pieces(@Nullable Integer share) {
    return nodes.stream()
        .filter(node -> share == null ? node.share() != NONE : node.share() == share)
        .map(this::piece)
        .toList();
  }

  int shares() {
    return nodes.stream().mapToInt(Node::share).max().orElseThrow() + 1;
  }

  Piece piece(Node node) {
    if (node.parent() == NONE) {
      return Piece.WHOLE;
    }
    Column column = node.column() == NONE ? null : columns.get(node.column());
    return piece(nodes.get(node.parent())).and(new Bound(column, node.place(), node.mark()));
  }
}
