package dev.tieout.core.plan;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One step of a plan.
 *
 * @param path its place in the drill tree, such as {@code 3.0} for the first child of task 3
 */
public record Task(String path, Work work) {
  /** Parents before their children, and siblings by number. */
  public static final Comparator<Task> ORDER =
      Comparator.comparing(task -> steps(task.path()), Arrays::compare);

  /** Numbers the works as tasks whose paths start with the prefix. */
  public static List<Task> numbered(String prefix, List<? extends Work> works) {
    return IntStream.range(0, works.size())
        .mapToObj(index -> new Task(prefix + index, works.get(index)))
        .toList();
  }

  private static int[] steps(String path) {
    return Arrays.stream(path.split("\\.", -1)).mapToInt(Integer::parseInt).toArray();
  }
}
