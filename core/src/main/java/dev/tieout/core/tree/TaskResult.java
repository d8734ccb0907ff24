package dev.tieout.core.tree;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tieout.core.access.Usage;
import dev.tieout.core.plan.Task;
import dev.tieout.core.side.Both;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The end of one task.
 *
 * @param pages how many pages of findings came before it
 * @param rowsByPart the rows that it met in each dataset of a list; null if no side is one
 */
public record TaskResult(
    String path,
    Answer answer,
    int pages,
    Both<Usage> usage,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Both<List<Long>> rowsByPart) {
  public TaskResult(String path, Answer answer, int pages, Both<Usage> usage) {
    this(path, answer, pages, usage, null);
  }

  /** The result of a task that never answered. */
  public static TaskResult failed(Task task, String error) {
    return new TaskResult(
        task.path(), new Answer.Failed(error), 0, new Both<>(Usage.NONE, Usage.NONE));
  }

  public @Nullable String error() {
    return answer instanceof Answer.Failed failed ? failed.error() : null;
  }

  /** The rows that this task was the first to find different. */
  public long differences() {
    return answer instanceof Answer.Compared rows ? rows.differences().summary().differences() : 0;
  }

  /** The source rows that this task settled, and left to no other. */
  public long rowsCompared() {
    if (answer instanceof Answer.Digested digested && !digested.widespread()) {
      return digested.counts().source()
          - digested.suspects().stream().mapToLong(bucket -> bucket.counts().source()).sum();
    }
    return answer instanceof Answer.Compared || answer instanceof Answer.Summed
        ? ((Answer.WithCounts) answer).counts().source()
        : 0;
  }
}
