package dev.tieout.core.suite;

import dev.tieout.core.suite.keys.Key;
import java.time.Duration;

/** How differing rows of a live table are read again before they are reported. */
public record Confirm(
    @Key(value = "The wait before each attempt: longer than the target lags.", fallback = "30s")
        Duration after,
    @Key(value = "How many times to wait and read again; 0 for never.", fallback = "2", max = 10)
        int attempts) {}
