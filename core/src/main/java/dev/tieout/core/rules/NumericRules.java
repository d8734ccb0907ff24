package dev.tieout.core.rules;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.rules.Rule.Form;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.ColumnSettings;
import dev.tieout.core.suite.LostDigits;
import dev.tieout.core.suite.NumericScale;
import org.jspecify.annotations.Nullable;

/** Chooses the precision at which two numeric columns are compared. */
record NumericRules(boolean sameEngine) {
  private static final int UNKNOWN_SCALE_PLACES = 6;

  Rule choose(String column, ColumnType source, ColumnType target, ColumnSettings settings) {
    NumericScale setting = settings.numericScale();
    if (setting == null || takesNoScale(source, target)) {
      return source.floating() || target.floating()
          ? floating(source, target, settings.lostDigits())
          : decimal(source, target, settings.lostDigits());
    }
    Rule rule =
        setting.exact() ? exact(column, source, target) : Rule.of(Form.PLACES, setting.places());
    return rule.asConfigured();
  }

  @Nullable String whyNotExact(ColumnType source, ColumnType target) {
    if (takesNoScale(source, target)) {
      return null;
    }
    if (source.floating() || target.floating()) {
      return source.floating() && target.floating() && sameEngine
          ? null
          : "both sides must be floating point, on the same kind of database";
    }
    Integer from = source.places();
    Integer to = target.places();
    if (from == null || to == null) {
      return withoutScale(from, to);
    }
    return from.equals(to)
        ? null
        : "the source holds " + from + " decimal places and the target " + to;
  }

  private static boolean takesNoScale(ColumnType source, ColumnType target) {
    return (source.whole() && target.whole())
        || source.kind() == Kind.BOOLEAN
        || target.kind() == Kind.BOOLEAN;
  }

  private static Rule floating(ColumnType source, ColumnType target, LostDigits verdict) {
    boolean single = source.kind() == Kind.SINGLE || target.kind() == Kind.SINGLE;
    int digits = single ? Numbers.SINGLE_DIGITS : Numbers.DOUBLE_DIGITS;
    // A double's digits past the fifteenth are noise, but those of a number copied into one are
    // not.
    boolean mayLose = single || !source.floating();
    return Rule.of(Form.SIGNIFICANT, digits)
        .withFiner(mayLose ? new Rule.Finer(Form.FLOAT, digits, verdict) : null);
  }

  private Rule decimal(ColumnType source, ColumnType target, LostDigits verdict) {
    Integer from = source.places();
    Integer to = target.places();
    boolean text = source.readFromText() || target.readFromText();
    if (text && (from == null || to == null)) {
      return Rule.of(Form.EXACT);
    }
    if (from != null && to != null) {
      int larger = Math.max(from, to);
      return sameEngine || text || source.whole() || target.whole() || from.equals(to)
          ? Rule.of(Form.PLACES, larger)
          : Rule.of(Form.PLACES, Math.min(from, to))
              .withFiner(new Rule.Finer(Form.PLACES, larger, verdict));
    }
    if (sameEngine && source.equals(target)) {
      return Rule.of(Form.AS_WRITTEN);
    }
    Integer reported = from == null ? to : from;
    return Rule.of(Form.PLACES, reported != null && reported > 0 ? reported : UNKNOWN_SCALE_PLACES)
        .withFiner(new Rule.Finer(Form.EXACT, 0, verdict));
  }

  private Rule exact(String column, ColumnType source, ColumnType target) {
    String obstacle = whyNotExact(source, target);
    if (obstacle != null) {
      throw notExact(column, obstacle);
    }
    return source.floating()
        ? Rule.of(Form.EXACT)
        : Rule.of(Form.PLACES, requireNonNull(source.places()));
  }

  static String withoutScale(@Nullable Integer source, @Nullable Integer target) {
    if (source == null && target == null) {
      return "the source and the target report no scale";
    }
    return "the " + (source == null ? Side.SOURCE : Side.TARGET) + " reports no scale";
  }

  private static Failure notExact(String column, String reason) {
    return new Failure(
        "column \""
            + column
            + "\" cannot be compared exactly (numeric_scale: exact): "
            + reason
            + "; set numeric_scale to the places to compare at");
  }
}
