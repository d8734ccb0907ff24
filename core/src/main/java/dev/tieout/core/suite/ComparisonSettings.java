package dev.tieout.core.suite;

import dev.tieout.core.suite.ComparisonBlock.Column;
import dev.tieout.core.suite.ComparisonBlock.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A reconciliation's own comparison settings, with the suite's behind them. Both are empty in a
 * mode that compares no row values.
 */
public record ComparisonSettings(ComparisonBlock own, ComparisonBlock suite) {
  public static final ComparisonSettings NONE =
      new ComparisonSettings(ComparisonBlock.EMPTY, ComparisonBlock.EMPTY);

  /**
   * Looks each setting up on its own: in the reconciliation's entry for the column, the
   * reconciliation's block, the suite's entry for the column, and the suite's block.
   */
  public ColumnSettings settingsFor(String sourceColumn) {
    List<Settings> places = new ArrayList<>();
    Threshold tolerance = null;
    for (ComparisonBlock block : List.of(own, suite)) {
      Optional<Column> entry = block.entryFor(sourceColumn);
      if (entry.isPresent()) {
        places.add(entry.get().settings());
        tolerance = tolerance == null ? entry.get().tolerance() : tolerance;
      }
      places.add(block.settings());
    }
    return new ColumnSettings(
        first(places, Settings::numericScale).orElse(null),
        first(places, Settings::timestampPrecision).orElse(null),
        first(places, Settings::sourceTimeZone).orElse(null),
        first(places, Settings::targetTimeZone).orElse(null),
        first(places, Settings::emptyAsNull).orElse(false),
        first(places, Settings::trim).orElse(false),
        first(places, Settings::ignoreCase).orElse(false),
        first(places, Settings::zeroDateAsNull).orElse(false),
        first(places, Settings::lostDigits).orElse(LostDigits.WITHIN_THRESHOLD),
        tolerance);
  }

  /** The columns that the reconciliation's own block names; one that is not compared warns. */
  public List<String> ownColumns() {
    return own.columns().stream().map(Column::column).toList();
  }

  private static <T> Optional<T> first(
      List<Settings> places, Function<Settings, @Nullable T> setting) {
    return places.stream().map(setting).filter(Objects::nonNull).findFirst();
  }
}
