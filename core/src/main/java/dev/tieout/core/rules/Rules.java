package dev.tieout.core.rules;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.rules.Rule.Form;
import dev.tieout.core.rules.Rule.Leniency;
import dev.tieout.core.suite.ColumnSettings;
import dev.tieout.core.suite.Comparison;
import dev.tieout.core.suite.Threshold;
import java.util.EnumSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Gives each pair of columns its rule, from the two types and the suite's settings. */
public record Rules(boolean sameEngine, Comparison comparison, Consumer<String> warnings) {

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
    if (rule.form() == Form.TEXT || rule.form() == Form.PRINTED || rule.form() == Form.UUID) {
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

  /** Groups keep every decimal place that either side holds, so that rounding merges none. */
  public ColumnPair forGroup(Column source, Column target) {
    ColumnSettings settings = comparison.settingsFor(source.name());
    if (!exactNumbers(source, target) || settings.numericScale() != null) {
      return new ColumnPair(source, target, strict(source, target, settings));
    }
    Integer from = source.type().places();
    Integer to = target.type().places();
    if (from != null && to != null) {
      return new ColumnPair(source, target, Rule.of(Form.PLACES, Math.max(from, to)));
    }
    int reported = requireNonNullElse(from == null ? to : from, 0);
    return new ColumnPair(
        source, target, reported > 0 ? Rule.of(Form.PLACES, reported) : Rule.of(Form.EXACT));
  }

  /** The rule for the least or greatest value of a column. */
  public ColumnPair forExtreme(Column source, Column target) {
    return exactNumbers(source, target)
        ? new ColumnPair(source, target, Rule.of(Form.EXACT))
        : forGroup(source, target);
  }

  private static boolean exactNumbers(Column source, Column target) {
    return Stream.of(source.type(), target.type()).allMatch(t -> t.numeric() && !t.floating());
  }

  private Rule strict(Column sourceColumn, Column targetColumn, ColumnSettings settings) {
    String name = sourceColumn.name();
    ColumnType source = sourceColumn.type();
    ColumnType target = targetColumn.type();
    if (source.numeric() && target.numeric()) {
      return new NumericRules(sameEngine, warnings)
          .choose(name, source, target, settings.numericScale());
    }
    if (source.dated() && target.dated()) {
      return new TemporalRules(sameEngine, warnings).dated(name, source, target, settings);
    }
    if (source.kind() == Kind.TIME && target.kind() == Kind.TIME) {
      return new TemporalRules(sameEngine, warnings).timeOfDay(source, target);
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
              + " in the target, so it is compared as each database prints it");
    }
    boolean padded = source.kind() == Kind.PADDED_TEXT || target.kind() == Kind.PADDED_TEXT;
    return padded ? Rule.of(form).withLeniencies(EnumSet.of(Leniency.PADDING)) : Rule.of(form);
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

  private static Rule loosened(Rule rule, ColumnSettings settings) {
    EnumSet<Leniency> leniencies = EnumSet.noneOf(Leniency.class);
    leniencies.addAll(rule.leniencies());
    if (settings.trim()) {
      leniencies.add(Leniency.TRIM);
    }
    if (settings.ignoreCase()) {
      leniencies.add(Leniency.IGNORE_CASE);
    }
    if (settings.emptyAsNull()) {
      leniencies.add(Leniency.EMPTY_AS_NULL);
    }
    return rule.withLeniencies(leniencies);
  }
}
