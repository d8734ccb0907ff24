package dev.tieout.core.plan;

import java.util.List;
import java.util.stream.IntStream;

/**
 * One step of a plan.
 *
 * @param path its place in the drill tree, such as {@code 3.0} for the first child of task 3
 */
public record Task(String path, Work work) {
  /** Numbers the works as tasks whose paths start with the prefix. */
  public static List<Task> numbered(String prefix, List<? extends Work> works) {
    return IntStream.range(0, works.size())
        .mapToObj(index -> new Task(prefix + index, works.get(index)))
        .toList();
  }
}
