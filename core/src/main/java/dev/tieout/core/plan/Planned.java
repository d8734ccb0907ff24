package dev.tieout.core.plan;

import java.util.List;

/** A plan with the tasks that start it. */
public record Planned(Plan plan, List<Task> tasks) {}
