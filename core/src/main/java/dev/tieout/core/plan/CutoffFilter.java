package dev.tieout.core.plan;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Condition;
import dev.tieout.core.access.Condition.Operator;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Sides;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.Moments;
import dev.tieout.core.rules.Numbers;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.rules.Rule.Form;
import dev.tieout.core.rules.Rules;
import dev.tieout.core.schema.SideColumns;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Cutoff;
import dev.tieout.core.verdict.ReconciliationReport;
import java.time.LocalDateTime;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Narrows both sides to the rows that a cutoff keeps, and counts those that it hides. */
record CutoffFilter(Cutoff cutoff, Sides sides, Consumer<String> warnings) {

  /** The narrowed sides, and what the report says of it. */
  record Applied(Both<Relation> relations, ReconciliationReport.@Nullable Cutoff report) {}

  Applied apply(
      Both<Relation> relations, Both<SideColumns> columns, Rules rules, boolean showsWatermark) {
    Both<Cutoff.Filter> filters = new Both<>(cutoff.applySource(), cutoff.applyTarget());
    ColumnPair pair =
        rules.forCutoff(
            columns.source().get(filters.source().column()),
            columns.target().get(filters.target().column()));
    boolean dated = pair.rule().dated();
    if (!dated && !pair.rule().numeric() && pair.rule().form() != Form.TEXT) {
      throw new Failure(
          "cutoff column " + pair.name() + " must be a time, a number or text on both sides");
    }
    Cutoff.Lag maxLag = cutoff.maxLag();
    if (!dated && maxLag != null && maxLag.time() != null) {
      throw new Failure(
          "cutoff column "
              + pair.name()
              + " is no time, so cutoff.max_lag must be a number of rows");
    }
    Watermarks watermarks = new Watermarks(cutoff, sides, relations, columns, rules, pair);
    Optional<Both<String>> found = watermarks.find();
    if (found.isEmpty()) {
      warnings.accept("the cutoff hides nothing, because a side is empty or has no watermark");
      return new Applied(relations, null);
    }
    String mark = watermarks.combined(found.get());
    if (!finite(mark, pair.rule())) {
      throw new Failure("the cutoff's watermark is not finite; filter such rows out with where");
    }
    LocalDateTime adjusted =
        dated ? watermarks.adjusted(requireNonNull(Moments.parse(mark))) : null;
    Both<Condition> kept =
        Both.from(
            side -> {
              Operator operator = operator(filters.on(side).operator());
              WatermarkBound bounds = new WatermarkBound(pair, side);
              return adjusted == null
                  ? bounds.keeping(operator, mark)
                  : bounds.onTime(operator, adjusted);
            });
    Both<Long> hidden =
        sides.ask(
            (side, queries) ->
                queries.count(
                    relations.on(side).keeping(WatermarkBound.opposite(kept.on(side))),
                    Long.MAX_VALUE));
    String shown = adjusted == null ? mark : WatermarkBound.text(adjusted, pair.rule());
    if (hidden.any(count -> count > 0)) {
      warnings.accept(
          "the cutoff"
              + (showsWatermark ? " at " + shown : "")
              + " excluded "
              + hidden.source()
              + " source rows and "
              + hidden.target()
              + " target rows");
    }
    String reached = found.get().target();
    boolean hidesBacklog =
        hidden.source() > 0
            && cutoff.target() != null
            && WatermarkBound.keepsLess(kept.source().operator())
            && finite(reached, pair.rule());
    Optional<String> behind =
        hidesBacklog
            ? new RowsInFlight(sides.on(Side.SOURCE), relations.source(), pair, reached)
                .beyond(maxLag)
            : Optional.empty();
    behind.ifPresent(warnings);
    return new Applied(
        Both.from(side -> relations.on(side).keeping(kept.on(side))),
        new ReconciliationReport.Cutoff(
            showsWatermark ? shown : null, hidden.source(), hidden.target(), behind.isPresent()));
  }

  private static boolean finite(String mark, Rule rule) {
    return rule.dated()
        ? Moments.parse(mark) != null
        : !rule.numeric() || Numbers.parse(mark) != null;
  }

  private static Operator operator(Cutoff.Operator operator) {
    return switch (operator) {
      case AT_MOST -> Operator.AT_MOST;
      case BELOW -> Operator.BELOW;
      case AT_LEAST -> Operator.AT_LEAST;
      case ABOVE -> Operator.ABOVE;
    };
  }
}
