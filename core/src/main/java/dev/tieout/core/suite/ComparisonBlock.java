package dev.tieout.core.suite;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tieout.core.suite.keys.Key;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One {@code comparison} block, of a suite or of a reconciliation. */
public record ComparisonBlock(
    @Key(value = "Settings for every column.", inline = true) Settings settings,
    @Key("Settings for one column each.") List<Column> columns) {

  public static final ComparisonBlock EMPTY =
      new ComparisonBlock(
          new Settings(null, null, null, null, null, null, null, null, null), List.of());

  /** Settings as one place gives them; null leaves a setting to the next place. */
  public record Settings(
      @Key("Decimal places to round both sides to, or exact.") @Nullable NumericScale numericScale,
      @Key("How much of a timestamp is compared.") @Nullable TimestampPrecision timestampPrecision,
      @Key("The IANA zone or offset of the source's wall clocks.") @Nullable ZoneId sourceTimeZone,
      @Key("The IANA zone or offset of the target's wall clocks.") @Nullable ZoneId targetTimeZone,
      @Key("Empty text equals NULL.") @Nullable Boolean emptyAsNull,
      @Key("Spaces around text do not count.") @Nullable Boolean trim,
      @Key("Letter case in text does not count.") @Nullable Boolean ignoreCase,
      @Key("The date 0000-00-00 equals NULL.") @JsonInclude(JsonInclude.Include.NON_NULL)
          @Nullable Boolean zeroDateAsNull,
      @Key("What rows are that agree only at a default precision.")
          @JsonInclude(JsonInclude.Include.NON_NULL)
          @Nullable LostDigits lostDigits) {}

  /** The entry for one column. */
  public record Column(
      @Key(value = "The column's name in the source, in any case.", required = true) String column,
      @Key(value = "Settings for this column.", inline = true) Settings settings,
      @Key("The difference accepted in each row.") @Nullable Threshold tolerance) {}

  /** The block that sets nothing but {@code lost_digits}. */
  public static ComparisonBlock of(LostDigits lostDigits) {
    return new ComparisonBlock(
        new Settings(null, null, null, null, null, null, null, null, lostDigits), List.of());
  }

  Optional<Column> entryFor(String sourceColumn) {
    return columns.stream()
        .filter(entry -> entry.column.equalsIgnoreCase(sourceColumn))
        .findFirst();
  }
}
