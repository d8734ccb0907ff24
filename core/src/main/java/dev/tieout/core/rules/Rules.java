package dev.tieout.core.rules;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.rules.Rule.Form;
import dev.tieout.core.rules.Rule.Leniency;
import dev.tieout.core.suite.ColumnSettings;
import dev.tieout.core.suite.ComparisonSettings;
import dev.tieout.core.suite.Threshold;
import java.util.EnumSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives each pair of columns its rule, from the two types and the suite's settings. */
public record Rules(boolean sameEngine, ComparisonSettings comparison, Consumer<String> warnings) {

  public ColumnPair forKey(Column source, Column target) {
    ColumnSettings settings = comparison.settingsFor(source.name());
    if (settings.tolerance() != null) {
      warnings.accept("the tolerance of column " + source.name() + " is ignored: it is a key");
    }
    return new ColumnPair(source, target, strict(source, target, settings));
  }

  /**
   * The rule of a column outside the key.
   *
   * @param keyed whether a key pairs the rows up; only then can a tolerance apply
   */
  public ColumnPair forValue(Column source, Column target, boolean keyed) {
    ColumnSettings settings = comparison.settingsFor(source.name());
    Rule rule = strict(source, target, settings);
    if (rule.textual()) {
      rule = loosened(rule, settings);
    }
    Threshold tolerance = settings.tolerance();
    if (tolerance != null && rule.numeric() && keyed) {
      rule = rule.withTolerance(tolerance);
    } else if (tolerance != null) {
      warnings.accept(
          "the tolerance of column "
              + source.name()
              + " is ignored: "
              + (keyed ? "it is not a number on both sides" : "no key pairs the rows up"));
    }
    return new ColumnPair(source, target, rule);
  }

  /** Groups keep every digit that either side holds, so that rounding merges none. */
  public ColumnPair forGroup(Column source, Column target) {
    ColumnSettings settings = comparison.settingsFor(source.name());
    Rule rule =
        numbers(source, target) && settings.numericScale() == null
            ? everyDigit(source.type(), target.type())
            : strict(source, target, settings);
    return new ColumnPair(source, target, rule);
  }

  /** The rule for the least or greatest value of a column. */
  public ColumnPair forExtreme(Column source, Column target) {
    boolean exactNumbers =
        numbers(source, target) && !source.type().floating() && !target.type().floating();
    Rule rule =
        exactNumbers
            ? Rule.of(Form.EXACT)
            : strict(source, target, comparison.settingsFor(source.name()));
    return new ColumnPair(source, target, rule);
  }

  /** The columns that a cutoff filters. Numbers are rounded only if their rows are. */
  public ColumnPair forCutoff(Column source, Column target) {
    Rule rule =
        new Rules(sameEngine, comparison, warning -> {})
            .strict(source, target, comparison.settingsFor(source.name()));
    ColumnPair pair = new ColumnPair(source, target, rule);
    boolean rounds = rule.form() == Form.SIGNIFICANT || pair.dropsDigits();
    return rule.numeric() && !rounds ? new ColumnPair(source, target, Rule.of(Form.EXACT)) : pair;
  }

  /** A watermark may be an instant where the filtered column is a wall clock, or the reverse. */
  public ColumnPair forWatermark(Column watermark, ColumnPair filtered) {
    ColumnSettings settings = comparison.settingsFor(filtered.name());
    Rule rule =
        watermark.type().kind() == Kind.INSTANT
            ? filtered.rule().withZones(null, null)
            : filtered.rule().withZones(settings.sourceTimeZone(), settings.targetTimeZone());
    return new ColumnPair(watermark, watermark, rule);
  }

  /** Why these types would refuse a precision of {@code exact}, or null. */
  public @Nullable String whyNotExact(ColumnType source, ColumnType target) {
    if (source.numeric() && target.numeric()) {
      return new NumericRules(sameEngine).whyNotExact(source, target);
    }
    return source.dated() && target.dated()
        ? new TemporalRules(sameEngine, warnings).whyNotExact(source, target)
        : null;
  }

  private static boolean numbers(Column source, Column target) {
    return source.type().numeric() && target.type().numeric();
  }

  private static Rule everyDigit(ColumnType source, ColumnType target) {
    if (source.floating() || target.floating()) {
      return Rule.of(Form.SIGNIFICANT, Numbers.DOUBLE_DIGITS);
    }
    Integer from = source.places();
    Integer to = target.places();
    int places = Math.max(requireNonNullElse(from, 0), requireNonNullElse(to, 0));
    boolean scaled = places > 0 || (from != null && to != null);
    return scaled ? Rule.of(Form.PLACES, places) : Rule.of(Form.EXACT);
  }

  private Rule strict(Column sourceColumn, Column targetColumn, ColumnSettings settings) {
    String name = sourceColumn.name();
    ColumnType source = sourceColumn.type();
    ColumnType target = targetColumn.type();
    if (source.numeric() && target.numeric()) {
      Rule rule = new NumericRules(sameEngine).choose(name, source, target, settings);
      if (source.kind() == Kind.DOUBLE && target.kind() == Kind.DOUBLE) {
        Precision.remark(new ColumnPair(sourceColumn, targetColumn, rule)).ifPresent(warnings);
      }
      return rule;
    }
    if (source.dated() && target.dated()) {
      return new TemporalRules(sameEngine, warnings).dated(name, source, target, settings);
    }
    if (source.kind() == Kind.TIME && target.kind() == Kind.TIME) {
      return new TemporalRules(sameEngine, warnings).timeOfDay(source, target, settings);
    }
    Form form = textForm(source, target);
    if (form == Form.PRINTED && !(sameEngine && source.equals(target))) {
      warnings.accept(
          "column "
              + name
              + " is "
              + source.name()
              + " in the source and "
              + target.name()
              + " in the target, so it is compared as each database prints it"
              + (EnumSet.of(source.kind(), target.kind()).equals(EnumSet.of(Kind.BINARY, Kind.UUID))
                  ? "; binary has no hyphens, so convert one side in a query"
                  : ""));
    }
    boolean padded = source.kind() == Kind.PADDED_TEXT || target.kind() == Kind.PADDED_TEXT;
    return padded ? Rule.of(form).withLeniency(Leniency.PADDING) : Rule.of(form);
  }

  private static Form textForm(ColumnType source, ColumnType target) {
    if (source.textual() && target.textual()) {
      return Form.TEXT;
    }
    if (source.kind() == Kind.BINARY && target.kind() == Kind.BINARY) {
      return Form.BINARY;
    }
    if (textOr(Kind.UUID, source) && textOr(Kind.UUID, target)) {
      return Form.UUID;
    }
    return textOr(Kind.JSON, source) && textOr(Kind.JSON, target) ? Form.JSON : Form.PRINTED;
  }

  private static boolean textOr(Kind kind, ColumnType type) {
    return type.kind() == kind || type.textual();
  }

  private static Rule loosened(Rule strict, ColumnSettings settings) {
    Rule rule = settings.emptyAsNull() ? strict.withLeniency(Leniency.EMPTY_AS_NULL) : strict;
    if (rule.form() == Form.JSON) {
      return rule;
    }
    rule = settings.trim() ? rule.withLeniency(Leniency.TRIM) : rule;
    return settings.ignoreCase() ? rule.withLeniency(Leniency.IGNORE_CASE) : rule;
  }
}
