package dev.tieout.core.verdict;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A group whose measures are beyond their thresholds. Measures are text, by alias; a side that
 * lacks the group has none. In a page of findings a group has no children yet.
 */
public record GroupFinding(
    Map<String, @Nullable String> key,
    Type type,
    Map<String, @Nullable String> source,
    Map<String, @Nullable String> target,
    Map<String, @Nullable String> diff,
    List<GroupFinding> children) {

  /** Why a group is listed. */
  public enum Type {
    MEASURE_MISMATCH,
    SUBGROUP_MISMATCH,
    MISSING_IN_TARGET,
    MISSING_IN_SOURCE
  }
}
