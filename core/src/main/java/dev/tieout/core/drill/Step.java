package dev.tieout.core.drill;

import dev.tieout.core.plan.Task;

/** A task that has its result. */
record Step(Task task, TaskResult result) {}
