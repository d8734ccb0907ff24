package dev.tieout.core.suite;

import org.jspecify.annotations.Nullable;

/** A value of a key column as a suite writes it. Unlike other values it may be empty, or NULL. */
public record KeyValue(@Nullable String text) {}
