package dev.tieout.core.suite;

import dev.tieout.core.suite.keys.Key;

/** How a divergent segment is narrowed down to rows. */
public record Bisection(
    @Key(value = "False detects a difference without locating it.", fallback = "true")
        boolean enabled,
    @Key(value = "Segments per level.", fallback = "32", min = 2, max = 1024) int factor,
    @Key(value = "A segment of fewer rows is not split.", fallback = "16384", min = 1)
        long threshold) {}
