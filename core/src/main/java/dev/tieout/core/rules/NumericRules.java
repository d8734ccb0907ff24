package dev.tieout.core.rules;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Failure;
import dev.tieout.core.access.Side;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.rules.Rule.Form;
import dev.tieout.core.suite.NumericScale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Chooses the precision at which two numeric columns are compared. */
record NumericRules(boolean sameEngine, Consumer<String> warnings) {
  private static final int UNKNOWN_SCALE_PLACES = 6;

  Rule choose(String column, ColumnType source, ColumnType target, @Nullable NumericScale setting) {
    if (setting == null || takesNoScale(source, target)) {
      return source.floating() || target.floating()
          ? floating(column, source, target)
          : decimal(column, source, target);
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

  private Rule floating(String column, ColumnType source, ColumnType target) {
    boolean single = source.kind() == Kind.SINGLE || target.kind() == Kind.SINGLE;
    int digits = single ? Numbers.SINGLE_DIGITS : Numbers.DOUBLE_DIGITS;
    warnings.accept(
        "column "
            + column
            + " is a floating point number, compared to "
            + digits
            + " significant digits");
    return Rule.of(Form.SIGNIFICANT, digits);
  }

  private Rule decimal(String column, ColumnType source, ColumnType target) {
    Integer from = source.places();
    Integer to = target.places();
    boolean text = source.readFromText() || target.readFromText();
    if (text && (from == null || to == null)) {
      return Rule.of(Form.EXACT);
    }
    if (from != null && to != null) {
      boolean larger = sameEngine || text || source.whole() || target.whole();
      return Rule.of(Form.PLACES, larger ? Math.max(from, to) : Math.min(from, to));
    }
    Integer reported = from == null ? to : from;
    if (reported != null && reported > 0) {
      return Rule.of(Form.PLACES, reported);
    }
    if (sameEngine && source.equals(target)) {
      return Rule.of(Form.AS_WRITTEN);
    }
    warnings.accept(
        "column "
            + column
            + " is compared to "
            + UNKNOWN_SCALE_PLACES
            + " decimal places: "
            + withoutScale(from, to));
    return Rule.of(Form.PLACES, UNKNOWN_SCALE_PLACES);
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

  private static String withoutScale(@Nullable Integer source, @Nullable Integer target) {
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
