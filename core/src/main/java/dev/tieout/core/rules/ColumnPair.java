package dev.tieout.core.rules;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.side.Side;
import dev.tieout.core.suite.LostDigits;
import java.util.List;
import java.util.function.Predicate;

/** A source column, its target column and the rule that compares them. */
public record ColumnPair(Column source, Column target, Rule rule) {
  public String name() {
    return source.name();
  }

  public Column on(Side side) {
    return side.of(source, target);
  }

  /**
   * The column as it has to be read: as the database's text if it is printed, and a set as JSON.
   */
  public Column toRead(Side side) {
    Column column = on(side);
    String type = column.type().name();
    if (rule.form() == Rule.Form.PRINTED && column.type().kind() != ColumnType.Kind.BINARY) {
      return new Column(column.name(), ColumnType.of(ColumnType.Kind.OTHER, type));
    }
    return rule.form() == Rule.Form.JSON && column.type().isSet()
        ? new Column(column.name(), ColumnType.nested(type, List.of()))
        : column;
  }

  /** Whether the side holds as text what the other holds as a number, a boolean or a time. */
  public boolean parses(Side side) {
    return on(side).type().textual() && !rule.textual();
  }

  /** Whether either side's value can hold any character. */
  public boolean freeForm() {
    return rule.textual() || parses(Side.SOURCE) || parses(Side.TARGET);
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
          !both(
              type ->
                  !type.numeric()
                      || requireNonNullElse(type.places(), Integer.MAX_VALUE) <= rule.precision());
      case TIMESTAMP, TIME ->
          !both(
              type ->
                  type.textual()
                      || type.kind() == ColumnType.Kind.DATE
                      || type.fractionDigits() <= rule.precision());
      case DAY -> !both(type -> type.textual() || type.kind() == ColumnType.Kind.DATE);
      case SIGNIFICANT, FLOAT, EXACT, AS_WRITTEN, TEXT, UUID, JSON, INTERVAL, BINARY, PRINTED ->
          false;
    };
  }
}
