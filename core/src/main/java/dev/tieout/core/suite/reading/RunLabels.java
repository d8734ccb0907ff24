package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.names.WrittenTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a scheduler says of one run.
 *
 * @param now what the templates for times read; null for the clock
 */
public record RunLabels(@Nullable Instant now, Map<String, List<String>> annotations) {
  public static final RunLabels NONE = new RunLabels(null, Map.of());

  /**
   * Reads a time, and annotations as NAME=VALUE.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static RunLabels parse(@Nullable String now, List<String> annotations) {
    Map<String, List<String>> values = new TreeMap<>();
    for (String annotation : annotations) {
      int equals = annotation.indexOf('=');
      if (equals < 1 || equals == annotation.length() - 1) {
        throw new IllegalArgumentException("annotation takes NAME=VALUE, not '" + annotation + "'");
      }
      values
          .computeIfAbsent(annotation.substring(0, equals), name -> new ArrayList<>())
          .add(annotation.substring(equals + 1));
    }
    return new RunLabels(
        now == null
            ? null
            : WrittenTime.parse(now)
                .orElseThrow(
                    () ->
                        new IllegalArgumentException(
                            "now must be " + WrittenTime.EXPECTED + ", not '" + now + "'")),
        values);
  }

  /** Each annotation as {@link #parse} reads it. */
  public List<String> pairs() {
    return annotations.entrySet().stream()
        .flatMap(each -> each.getValue().stream().map(value -> each.getKey() + "=" + value))
        .toList();
  }
}
