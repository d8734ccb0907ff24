package dev.tieout.core.plan;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Sides;
import dev.tieout.core.access.Total;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.rules.Rules;
import dev.tieout.core.rules.TextOrder;
import dev.tieout.core.schema.SideColumns;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Cutoff;
import dev.tieout.core.suite.Dataset;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Optional;

/** Finds the watermark of a cutoff, as compared text of the columns that it filters. */
record Watermarks(
    Cutoff cutoff,
    Sides sides,
    Both<Relation> relations,
    Both<SideColumns> columns,
    Rules rules,
    ColumnPair filtered) {
  private static final String QUERY_COLUMN = "watermark";

  /** Empty if a side has no rows or no watermark. A side that the suite gives none has "". */
  Optional<Both<String>> find() {
    Both<Optional<String>> marks = sides.ask(this::of);
    return marks.any(Optional::isEmpty)
        ? Optional.empty()
        : Optional.of(Both.from(side -> marks.on(side).orElseThrow()));
  }

  String combined(Both<String> marks) {
    String source = marks.source();
    String target = marks.target();
    boolean sourceIsLess = TextOrder.compare(filtered.rule(), source, target) <= 0;
    return switch (cutoff.combine()) {
      case MIN -> sourceIsLess ? source : target;
      case MAX -> sourceIsLess ? target : source;
      case SOURCE -> source;
      case TARGET -> target;
    };
  }

  /** Truncates a time, and then moves it by the offset. */
  LocalDateTime adjusted(LocalDateTime time) {
    Cutoff.Truncation unit = cutoff.truncate();
    if (unit == null) {
      return time.plus(cutoff.offset());
    }
    LocalDateTime day = time.truncatedTo(ChronoUnit.DAYS);
    LocalDateTime start =
        switch (unit) {
          case HOUR -> time.truncatedTo(ChronoUnit.HOURS);
          case DAY -> day;
          case WEEK -> day.with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY));
          case MONTH -> day.withDayOfMonth(1);
          case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
          case YEAR -> day.withDayOfYear(1);
        };
    return start.plus(cutoff.offset());
  }

  private Optional<String> of(Side side, Queries queries) {
    Cutoff.Watermark watermark = side == Side.SOURCE ? cutoff.source() : cutoff.target();
    Relation relation = relations.on(side);
    if (queries.count(relation, 1) == 0) {
      return Optional.empty();
    }
    if (watermark == null) {
      // The suite check made sure that the other side's watermark is the one chosen.
      return Optional.of("");
    }
    if (watermark.query() != null) {
      return queried(watermark.query(), side, queries);
    }
    Column column = columns.on(side).get(requireNonNull(watermark.column()));
    Total.Operation end =
        watermark.aggregate() == Cutoff.Extreme.MAX ? Total.Operation.MAX : Total.Operation.MIN;
    return Optional.ofNullable(
        Extremes.of(queries, relation, fitting(column, side), side, end).get(0));
  }

  private Optional<String> queried(String sql, Side side, Queries queries) {
    String connection = relations.on(side).dataset().connection();
    Dataset dataset = new Dataset(connection, null, sql, null, List.of(), List.of(), null);
    Queries.Description query = queries.describe(dataset);
    Column column = new SideColumns(side, dataset, query).get(QUERY_COLUMN);
    if (queries.count(query.relation(), 2) > 1) {
      throw new Failure("the cutoff query of the " + side + " gives more than one row");
    }
    ColumnPair pair = fitting(column, side);
    return Optional.ofNullable(
        Extremes.of(queries, query.relation(), pair, side, Total.Operation.MAX).get(0));
  }

  private ColumnPair fitting(Column column, Side side) {
    ColumnType type = column.type();
    Rule rule = filtered.rule();
    if (!(rule.dated() ? type.dated() : rule.numeric() ? type.numeric() : type.textual())) {
      throw new Failure(
          "the "
              + side
              + "'s watermark "
              + column.name()
              + " is "
              + type.name()
              + ", which does not fit the columns that the cutoff filters");
    }
    return rules.forWatermark(column, filtered);
  }
}
