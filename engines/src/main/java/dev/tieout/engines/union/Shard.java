package dev.tieout.engines.union;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.access.Axis;
import dev.tieout.core.access.Bound;
import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.Condition;
import dev.tieout.core.access.Piece;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Selection;
import dev.tieout.core.access.Total;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Side;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One dataset of a list, which is asked about the list's columns in terms of its own. */
record Shard(Queries queries, Relation.Part part, @Nullable Condition cutoff) {
  Relation rows() {
    return part.relation().keeping(cutoff == null ? null : own(cutoff));
  }

  /** A column that is read as another kind than its own, such as printed, stays that kind. */
  Column own(Column column) {
    String unfit = part.unfit().get(column.name());
    if (unfit != null) {
      throw failure(column, unfit);
    }
    Column own = part.own().getOrDefault(column.name(), column);
    ColumnType.Kind kind = column.type().kind();
    boolean recast =
        kind != own.type().kind()
            && (kind == ColumnType.Kind.OTHER
                || kind == ColumnType.Kind.NESTED
                || kind == ColumnType.Kind.UUID);
    return recast
        ? new Column(
            own.name(), new ColumnType(kind, own.type().name(), null, false, column.type().parts()))
        : own;
  }

  List<Column> own(List<Column> columns) {
    return columns.stream().map(this::own).toList();
  }

  ColumnPair own(ColumnPair pair, Side side) {
    Column own = own(pair.on(side));
    if (own.type().kind() != pair.on(side).type().kind() && pair.rule().zone(side) != null) {
      throw failure(
          own,
          "has another kind of time than in other parts, so no one time zone fits; cast it in a query");
    }
    return new ColumnPair(side.of(own, pair.source()), side.of(pair.target(), own), pair.rule());
  }

  RowLayout own(RowLayout layout, Side side) {
    return new RowLayout(
        layout.columns().stream().map(pair -> own(pair, side)).toList(),
        layout.keyCount(),
        layout.keyed());
  }

  Checksum own(Checksum checksum, Side side) {
    return new Checksum(checksum.hash(), own(checksum.layout(), side));
  }

  Selection own(Selection selection) {
    Side side = selection.side();
    Axis axis = selection.axis();
    Checksum checksum = selection.checksum();
    return new Selection(
        selection.segment(),
        side,
        axis == null ? null : new Axis(own(axis.column(), side), axis.unit()),
        checksum == null ? null : own(checksum, side),
        selection.pieces() == null
            ? null
            : selection.pieces().stream()
                .map(piece -> new Piece(piece.bounds().stream().map(this::own).toList()))
                .toList());
  }

  private Bound own(Bound bound) {
    return new Bound(own(requireNonNull(bound.column())), bound.place(), bound.mark());
  }

  Condition own(Condition condition) {
    return new Condition(
        own(condition.column()), condition.operator(), condition.values(), condition.orNull());
  }

  Total own(Total total) {
    return total.column() == null ? total : new Total(total.operation(), own(total.column()));
  }

  String connection() {
    return part.relation().dataset().connection();
  }

  private Failure failure(Column column, String problem) {
    String table = requireNonNullElse(part.relation().dataset().table(), "the query");
    return new Failure(
        "connection %s: column %s of %s %s".formatted(connection(), column.name(), table, problem));
  }
}
