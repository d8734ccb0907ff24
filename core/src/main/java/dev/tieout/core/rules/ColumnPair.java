package dev.tieout.core.rules;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.side.Side;
import dev.tieout.core.suite.LostDigits;
import java.util.function.Predicate;

/** A source column, its target column and the rule that compares them. */
public record ColumnPair(Column source, Column target, Rule rule) {
  public String name() {
    return source.name();
  }

  public Column on(Side side) {
    return side.of(source, target);
  }

  /** The column as it has to be read: under {@link Rule.Form#PRINTED}, as the database's text. */
  public Column toRead(Side side) {
    Column column = on(side);
    return rule.form() == Rule.Form.PRINTED && column.type().kind() != ColumnType.Kind.BINARY
        ? new Column(column.name(), ColumnType.of(ColumnType.Kind.OTHER, column.type().name()))
        : column;
  }

  public boolean both(Predicate<ColumnType> test) {
    return test.test(source.type()) && test.test(target.type());
  }

  public boolean either(ColumnType.Kind kind) {
    return source.type().kind() == kind || target.type().kind() == kind;
  }

  /** Whether a side counts time in ticks, which a copy may hold with more digits. */
  public boolean inTicks() {
    return !both(type -> !type.inTicks());
  }

  /** The pair at the precision that drops no digit by default. */
  public ColumnPair finest() {
    return rule.finer() == null ? this : new ColumnPair(source, target, rule.finest());
  }

  /** The pair at its compared precision alone. */
  public ColumnPair coarse() {
    return new ColumnPair(source, target, rule.withFiner(null));
  }

  /** Whether digits that this column lost make a mismatch. */
  public boolean forbidsLoss() {
    return rule.finer() != null && rule.finer().verdict() == LostDigits.MISMATCHED;
  }

  /** Whether a side's type holds places, or parts of a day, that the rule does not compare. */
  public boolean dropsDigits() {
    return switch (rule.form()) {
      case PLACES ->
          !both(type -> requireNonNullElse(type.places(), Integer.MAX_VALUE) <= rule.precision());
      case TIMESTAMP, TIME ->
          !both(
              type ->
                  type.kind() == ColumnType.Kind.DATE || type.fractionDigits() <= rule.precision());
      case DAY -> !both(type -> type.kind() == ColumnType.Kind.DATE);
      case SIGNIFICANT, FLOAT, EXACT, AS_WRITTEN, TEXT, UUID, JSON, BINARY, PRINTED -> false;
    };
  }
}
