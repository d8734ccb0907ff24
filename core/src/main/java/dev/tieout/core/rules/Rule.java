package dev.tieout.core.rules;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.LostDigits;
import dev.tieout.core.suite.Threshold;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How the values of a column pair become the text that is compared.
 *
 * @param precision decimal places, significant digits or digits of a second, by form
 * @param configured whether a setting, and not the types, gave a number's precision
 * @param sourceZone where the source's wall clocks stand; null for UTC
 * @param finer null unless a default precision drops digits that a side can hold
 * @param parts the rules of the elements or fields of a nested value, by their names
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Rule(
    Form form,
    int precision,
    boolean configured,
    Set<Leniency> leniencies,
    @Nullable ZoneId sourceZone,
    @Nullable ZoneId targetZone,
    @Nullable Threshold tolerance,
    @Nullable Finer finer,
    @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<ColumnPair> parts) {

  /** The precision that drops nothing, and what rows are that differ only there. */
  public record Finer(Form form, int precision, LostDigits verdict) {}

  /** The shape of the compared text. */
  public enum Form {
    /** A number rounded to decimal places, half away from zero. */
    PLACES,
    /** A number rounded to significant digits. */
    SIGNIFICANT,
    /**
     * A number with every digit, unless a float of that precision stands for it: then the float.
     */
    FLOAT,
    /** A number with every digit, and no trailing zero. */
    EXACT,
    /** A decimal with every digit that the database writes, trailing zeros too. */
    AS_WRITTEN,
    DAY,
    TIMESTAMP,
    TIME,
    TEXT,
    UUID,
    JSON,
    INTERVAL,
    BINARY,
    /** Whatever text each database prints. */
    PRINTED
  }

  /** A difference that does not count. */
  public enum Leniency {
    PADDING,
    TRIM,
    IGNORE_CASE,
    EMPTY_AS_NULL,
    ZERO_DATE_AS_NULL,
    /** Of the elements of a set. */
    ANY_ORDER
  }

  public static Rule of(Form form) {
    return of(form, 0);
  }

  public static Rule of(Form form, int precision) {
    return new Rule(form, precision, false, Set.of(), null, null, null, null, List.of());
  }

  public @Nullable ZoneId zone(Side side) {
    return side == Side.SOURCE ? sourceZone : targetZone;
  }

  public boolean movesClocks() {
    return sourceZone != null
        || targetZone != null
        || parts.stream().anyMatch(part -> part.rule().movesClocks());
  }

  public boolean numeric() {
    return form == Form.PLACES
        || form == Form.SIGNIFICANT
        || form == Form.FLOAT
        || form == Form.EXACT
        || form == Form.AS_WRITTEN;
  }

  public boolean dated() {
    return form == Form.DAY || form == Form.TIMESTAMP;
  }

  /** Whether the compared text can hold any character. */
  public boolean textual() {
    return form == Form.TEXT
        || form == Form.UUID
        || form == Form.JSON
        || form == Form.INTERVAL
        || form == Form.PRINTED;
  }

  public boolean allows(Leniency leniency) {
    return leniencies.contains(leniency);
  }

  /** Whether two unequal compared texts are numbers within the tolerance. */
  public boolean tolerates(@Nullable String source, @Nullable String target) {
    if (tolerance == null) {
      return false;
    }
    BigDecimal from = Numbers.parse(source);
    BigDecimal to = Numbers.parse(target);
    return from != null && to != null && tolerance.accepts(from, to);
  }

  Rule asConfigured() {
    return new Rule(
        form, precision, true, leniencies, sourceZone, targetZone, tolerance, finer, parts);
  }

  Rule withLeniency(Leniency leniency) {
    EnumSet<Leniency> all = EnumSet.of(leniency);
    all.addAll(leniencies);
    return new Rule(
        form, precision, configured, all, sourceZone, targetZone, tolerance, finer, parts);
  }

  Rule withZones(@Nullable ZoneId source, @Nullable ZoneId target) {
    return new Rule(
        form, precision, configured, leniencies, source, target, tolerance, finer, parts);
  }

  Rule withTolerance(Threshold given) {
    return new Rule(
        form, precision, configured, leniencies, sourceZone, targetZone, given, finer, parts);
  }

  Rule withFiner(@Nullable Finer given) {
    return new Rule(
        form, precision, configured, leniencies, sourceZone, targetZone, tolerance, given, parts);
  }

  Rule withParts(List<ColumnPair> given) {
    return new Rule(
        form, precision, configured, leniencies, sourceZone, targetZone, tolerance, finer, given);
  }

  Rule finest() {
    return finer == null
        ? this
        : new Rule(
            finer.form,
            finer.precision,
            configured,
            leniencies,
            sourceZone,
            targetZone,
            tolerance,
            null,
            parts);
  }
}
