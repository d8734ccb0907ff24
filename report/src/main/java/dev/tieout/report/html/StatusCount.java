package dev.tieout.report.html;

import dev.tieout.core.verdict.Status;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How many reconciliations have one status. */
record StatusCount(Status status, long count) {
  static List<StatusCount> worstFirst(Stream<Status> statuses) {
    Map<Status, Long> counts = new TreeMap<>(Comparator.reverseOrder());
    statuses.forEach(status -> counts.merge(status, 1L, Long::sum));
    return counts.entrySet().stream()
        .map(count -> new StatusCount(count.getKey(), count.getValue()))
        .toList();
  }
}
