package dev.tieout.core.suite;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The comparison settings in force for one column. Null means that the suite does not set it. */
public record ColumnSettings(
    @Nullable NumericScale numericScale,
    @Nullable TimestampPrecision timestampPrecision,
    @Nullable ZoneId sourceTimeZone,
    @Nullable ZoneId targetTimeZone,
    boolean emptyAsNull,
    boolean trim,
    boolean ignoreCase,
    boolean zeroDateAsNull,
    LostDigits lostDigits,
    @Nullable Threshold tolerance) {

  /** For the elements of a nested value, which have no declared precision to call exact. */
  public ColumnSettings ofElements() {
    return new ColumnSettings(
        numericScale == null || numericScale.exact() ? null : numericScale,
        timestampPrecision == TimestampPrecision.EXACT ? null : timestampPrecision,
        sourceTimeZone,
        targetTimeZone,
        false,
        false,
        false,
        false,
        lostDigits,
        null);
  }
}
