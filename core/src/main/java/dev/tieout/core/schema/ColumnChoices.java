package dev.tieout.core.schema;

import dev.tieout.core.side.Side;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The columns that a user names for one pair of tables. All but the values of {@code map} are the
 * source's.
 *
 * @param columns empty for all
 */
public record ColumnChoices(
    List<String> key, List<String> columns, List<String> groups, Map<String, String> map) {

  public ColumnChoices withKey(List<String> other) {
    return new ColumnChoices(other, columns, groups, map);
  }

  /** With these columns mapped and listed too. */
  public ColumnChoices withPairs(Map<String, String> pairs) {
    Map<String, String> mapped = new LinkedHashMap<>(map);
    mapped.putAll(pairs);
    List<String> listed =
        Stream.concat(columns.stream(), pairs.keySet().stream()).distinct().toList();
    return new ColumnChoices(key, listed, groups, mapped);
  }

  /** Whether one of these is a key or a group, and so cannot be left out. */
  public boolean needsAny(List<String> names) {
    return Stream.concat(key.stream(), groups.stream())
        .anyMatch(name -> names.stream().anyMatch(name::equalsIgnoreCase));
  }

  /** The listed columns, under a side's own names. */
  public List<String> columnsOn(Side side) {
    Map<String, String> renamed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    renamed.putAll(side.of(Map.of(), map));
    return columns.stream().map(name -> renamed.getOrDefault(name, name)).toList();
  }
}
