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
    LostDigits lostDigits,
    @Nullable Threshold tolerance) {}
