package dev.tieout.core.rules;

import dev.tieout.core.access.Side;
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
}
