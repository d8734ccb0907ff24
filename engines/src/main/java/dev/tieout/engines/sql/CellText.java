package dev.tieout.engines.sql;

import dev.tieout.core.access.Side;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.rules.Rule.Form;
import dev.tieout.core.rules.Rule.Leniency;
import java.util.Objects;

/**
 * SQL for the text that a checksum covers. It is sound: values that the rules call different never
 * get the same text, on any two engines. Equal values nearly always do; where they do not, or the
 * text is NULL, the rows are fetched.
 */
public record CellText(Dialect dialect, Pushdown pushdown, ColumnPair pair, Side side) {
  private static final ColumnType PLAIN = ColumnType.of(Kind.OTHER, "");
  private static final int DATE_LENGTH = "2000-01-01".length();
  private static final int TIMESTAMP_LENGTH = "2000-01-01 00:00:00.".length();
  private static final int TIME_LENGTH = "00:00:00.".length();

  public static boolean exists(ColumnPair pair) {
    Rule rule = pair.rule();
    boolean anyFloat = !pair.both(type -> !type.floating());
    if (rule.form() == Form.EXACT && !anyFloat) {
      return false; // its text goes through a double, which would merge long decimals
    }
    if (rule.form() == Form.PLACES && anyFloat) {
      return pair.source().type().kind() == pair.target().type().kind();
    }
    if (rule.form() == Form.PRINTED) {
      return !pair.either(Kind.BINARY);
    }
    return Objects.equals(rule.sourceZone(), rule.targetZone());
  }

  /** Whether the text can hold any character, the separator included. */
  boolean freeForm() {
    return pair.rule().textual();
  }

  String column() {
    return dialect.quote(pair.on(side).name());
  }

  /** What to test for NULL. SQL also says IS NULL of a record whose fields all are. */
  String nullable() {
    ColumnType type = pair.on(side).type();
    return type.kind() == Kind.OTHER ? dialect.asText(column(), type) : column();
  }

  /** The text of a value that is not NULL. */
  String text() {
    ColumnType type = pair.on(side).type();
    int precision = pair.rule().precision();
    return switch (pair.rule().form()) {
      case PLACES ->
          type.floating()
              ? floating(type)
              : pushdown.atPlaces(dialect.asNumber(column(), type), type, precision);
      case SIGNIFICANT, EXACT -> floating(type);
      case AS_WRITTEN -> dialect.asText(column(), type);
      case DAY -> type.kind() == Kind.DATE ? clock(type) : cutClock(type, DATE_LENGTH);
      case TIMESTAMP -> fraction(type, TIMESTAMP_LENGTH);
      case TIME -> fraction(type, TIME_LENGTH);
      case TEXT, JSON, PRINTED -> trimmed(type);
      case UUID -> type.textual() ? "LOWER(" + trimmed(type) + ")" : trimmed(type);
      case BINARY -> pushdown.hex(column());
    };
  }

  private String floating(ColumnType type) {
    // Through text, because that conversion rounds correctly in every engine.
    String number =
        type.floating() ? column() : dialect.asText(dialect.asNumber(column(), type), PLAIN);
    String text = pushdown.doubleText(dialect.asDouble(number));
    // An unbounded decimal may lie past the doubles, where the conversion is an error.
    return type.kind() == Kind.DECIMAL && type.scale() == null
        ? "CASE WHEN %1$s = 0 OR ABS(%1$s) BETWEEN 1e-300 AND 1e300 THEN %2$s END"
            .formatted(column(), text)
        : text;
  }

  private String trimmed(ColumnType type) {
    String text = dialect.asText(column(), type);
    if (pair.rule().allows(Leniency.TRIM)) {
      return pushdown.trim(text);
    }
    return pair.rule().allows(Leniency.PADDING) ? pushdown.trimEnd(' ', text) : text;
  }

  private String fraction(ColumnType type, int wholeLength) {
    int digits = pair.rule().precision();
    return type.fractionDigits() > digits
        ? pushdown.shortCutClock(
            cutClock(type, wholeLength + (digits == 0 ? -1 : digits)), type, digits)
        : pushdown.shortClock(clock(type), type.fractionDigits());
  }

  private String clock(ColumnType type) {
    return pushdown.clock(
        dialect, type.kind() == Kind.INSTANT ? pushdown.inUtc(column()) : column(), type);
  }

  /** Cutting by length is right only where the text has its usual shape. */
  private String cutClock(ColumnType type, int length) {
    String cut = "SUBSTR(" + clock(type) + ", 1, " + length + ")";
    if (type.fractionDigits() > 6) {
      return cut;
    }
    String usual =
        type.kind() == Kind.TIME
            ? "TIME '00:00:00' AND TIME '23:59:59.999999'"
            : dialect.timeLiteral("0001-01-01 00:00:00")
                + " AND "
                + dialect.timeLiteral("9999-12-31 23:59:59.999999");
    return "CASE WHEN " + column() + " BETWEEN " + usual + " THEN " + cut + " END";
  }
}
