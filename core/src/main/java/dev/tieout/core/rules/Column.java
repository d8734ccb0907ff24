package dev.tieout.core.rules;

/** A column of one side, named as its database names it. */
public record Column(String name, ColumnType type) {}
