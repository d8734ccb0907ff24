package dev.tieout.core.messages;

import dev.tieout.core.plan.Task;

/**
 * Names one piece of work: the planning of a reconciliation, or one task of one of its plans.
 *
 * @param position the reconciliation's place in its run
 * @param plan the plan's digest, since two plannings can differ; empty for planning
 * @param path the task's path; empty for planning
 */
public record WorkId(String runId, int position, String plan, String path) {

  public static WorkId planning(String runId, int position) {
    return new WorkId(runId, position, "", "");
  }

  public WorkId task(String planDigest, Task task) {
    return new WorkId(runId, position, planDigest, task.path());
  }

  /** What all work on one reconciliation of one run has in common. */
  public String comparison() {
    return runId + "/" + position;
  }

  /** The same for all attempts, and short enough for a server's list of sessions. */
  public String label() {
    return comparison() + "/" + path;
  }

  @Override
  public String toString() {
    return comparison() + "/" + plan + "/" + path;
  }
}
