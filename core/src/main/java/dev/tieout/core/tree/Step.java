package dev.tieout.core.tree;

import dev.tieout.core.plan.Task;

/** A task that has its result. */
public record Step(Task task, TaskResult result) {}
