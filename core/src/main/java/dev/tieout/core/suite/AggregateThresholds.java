package dev.tieout.core.suite;

import dev.tieout.core.suite.keys.Key;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The four levels of thresholds on measures. */
public record AggregateThresholds(
    @Key(value = "The threshold where no other applies.", inline = true) Threshold overall,
    @Key("Thresholds for the level of one group column.") Map<String, Level> perColumn,
    @Key("Thresholds for one measure, such as \"SUM(amount)\".")
        Map<String, Threshold> perMeasure) {

  public static final AggregateThresholds EXACT =
      new AggregateThresholds(Threshold.EXACT, Map.of(), Map.of());

  /** The thresholds at one level of the group hierarchy. */
  public record Level(
      @Key(value = "The threshold for every measure at this level.", inline = true)
          Threshold overall,
      @Key("Thresholds for one measure at this level.") Map<String, Threshold> perMeasure) {}

  /**
   * The most specific threshold, whole: it inherits no field from a wider one.
   *
   * @param groupColumn the innermost column of the level, or null for the whole table
   */
  public Threshold thresholdFor(@Nullable String groupColumn, Measure measure) {
    Optional<Level> level = find(perColumn, name -> name.equalsIgnoreCase(groupColumn));
    return level
        .flatMap(found -> find(found.perMeasure(), measure::hasName))
        .or(() -> find(perMeasure, measure::hasName))
        .or(() -> level.map(Level::overall).filter(Threshold::hasLimit))
        .orElse(overall);
  }

  private static <T> Optional<T> find(Map<String, T> entries, Predicate<String> wanted) {
    return entries.keySet().stream().filter(wanted).findFirst().map(entries::get);
  }
}
