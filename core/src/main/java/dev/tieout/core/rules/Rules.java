package dev.tieout.core.rules;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.rules.Rule.Form;
import dev.tieout.core.rules.Rule.Leniency;
import dev.tieout.core.suite.ColumnSettings;
import dev.tieout.core.suite.ComparisonSettings;
import dev.tieout.core.suite.Threshold;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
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
    if (new ColumnPair(source, target, rule).freeForm()) {
      rule = loosened(rule, settings);
    }
    if (rule.dated() && settings.zeroDateAsNull()) {
      rule = rule.withLeniency(Leniency.ZERO_DATE_AS_NULL);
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
            : asStored(source, target, comparison.settingsFor(source.name()));
    return new ColumnPair(source, target, rule);
  }

  /** The columns that a cutoff filters. Numbers are rounded only if their rows are. */
  public ColumnPair forCutoff(Column source, Column target) {
    Rule rule =
        new Rules(sameEngine, comparison, warning -> {})
            .asStored(source, target, comparison.settingsFor(source.name()));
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

  private Rule strict(Column source, Column target, ColumnSettings settings) {
    ColumnType from = readAs(source.type(), target.type(), false);
    ColumnType to = readAs(target.type(), source.type(), true);
    if (isStructured(from, to)) {
      return structured(source, target, settings);
    }
    Rule rule = asStored(new Column(source.name(), from), new Column(target.name(), to), settings);
    boolean padded =
        source.type().kind() == Kind.PADDED_TEXT || target.type().kind() == Kind.PADDED_TEXT;
    return padded ? rule.withLeniency(Leniency.PADDING) : rule;
  }

  /** A source's text is read only as a boolean, because 007 becoming 7 is a loss. */
  private static ColumnType readAs(ColumnType own, ColumnType other, boolean isTarget) {
    if (own.kind() == Kind.BITS && (other.numeric() || other.kind() == Kind.BITS)) {
      return ColumnType.of(Kind.INTEGER, own.name());
    }
    if (!own.textual() || !(isTarget || other.kind() == Kind.BOOLEAN)) {
      return own;
    }
    if (other.numeric()) {
      return ColumnType.ofText(other.kind() == Kind.BOOLEAN ? Kind.BOOLEAN : Kind.DECIMAL, null);
    }
    return other.dated() || other.kind() == Kind.TIME
        ? ColumnType.of(other.kind() == Kind.INSTANT ? Kind.TIMESTAMP : other.kind(), "")
            .asWritten()
        : own;
  }

  private boolean isStructured(ColumnType source, ColumnType target) {
    Predicate<ColumnType> nested = type -> type.kind() == Kind.NESTED || type.isSet();
    if (sameEngine && source.equals(target) && source.outgrowsJson()) {
      return false;
    }
    return (nested.test(source) || nested.test(target))
        && Stream.of(source, target).allMatch(nested.or(type -> type.kind() == Kind.JSON));
  }

  /** An element that only one side gives a type has that type on both. */
  private Rule structured(Column source, Column target, ColumnSettings settings) {
    Rules quiet = new Rules(sameEngine, comparison, warning -> {});
    List<ColumnPair> parts = new ArrayList<>();
    for (String name :
        Stream.concat(source.type().parts().stream(), target.type().parts().stream())
            .map(Column::name)
            .distinct()
            .toList()) {
      Optional<Column> from = part(source.type(), name);
      Optional<Column> to = part(target.type(), name);
      if (from.isPresent() || to.isPresent()) {
        Column left = from.orElseGet(to::get);
        Column right = to.orElse(left);
        parts.add(
            new ColumnPair(left, right, quiet.strict(left, right, settings.ofElements())).finest());
      }
    }
    Rule rule = Rule.of(Form.JSON).withParts(parts);
    return source.type().isSet() || target.type().isSet()
        ? rule.withLeniency(Leniency.ANY_ORDER)
        : rule;
  }

  private static Optional<Column> part(ColumnType type, String name) {
    return Stream.of(name, "")
        .flatMap(wanted -> type.parts().stream().filter(part -> part.name().equals(wanted)))
        .findFirst()
        .map(Column::type)
        .filter(part -> part.kind() != Kind.JSON && part.kind() != Kind.OTHER)
        .map(part -> new Column(name, part.asWritten()));
  }

  /** The rule that reads neither side as another type. Only this one orders both sides alike. */
  private Rule asStored(Column sourceColumn, Column targetColumn, ColumnSettings settings) {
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
              + " in the target, so it is compared as each database prints it");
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
    Set<Kind> kinds = EnumSet.of(source.kind(), target.kind());
    if ((textOr(Kind.UUID, source) && textOr(Kind.UUID, target))
        || kinds.equals(Set.of(Kind.UUID, Kind.BINARY))) {
      return Form.UUID;
    }
    if (Set.of(Kind.INTERVAL, Kind.TIME).containsAll(kinds)) {
      return Form.INTERVAL;
    }
    return textOr(Kind.JSON, source) && textOr(Kind.JSON, target) ? Form.JSON : Form.PRINTED;
  }

  private static boolean textOr(Kind kind, ColumnType type) {
    return type.kind() == kind || type.textual();
  }

  private static Rule loosened(Rule strict, ColumnSettings settings) {
    Rule rule = settings.emptyAsNull() ? strict.withLeniency(Leniency.EMPTY_AS_NULL) : strict;
    if (rule.form() == Form.JSON || rule.form() == Form.INTERVAL) {
      return rule;
    }
    rule = settings.trim() ? rule.withLeniency(Leniency.TRIM) : rule;
    return settings.ignoreCase() ? rule.withLeniency(Leniency.IGNORE_CASE) : rule;
  }
}
