package dev.tieout.core.suite;

import dev.tieout.core.suite.keys.Key;
import java.math.BigDecimal;
import java.time.Duration;

/** Timeouts, and retries of errors that may pass. */
public record ErrorHandling(
    @Key(value = "The longest that a query may give no answer.", fallback = "5m", min = 1)
        Duration queryTimeout,
    @Key(value = "Retries after the first attempt.", fallback = "2", max = 10) int maxRetries,
    @Key(value = "The wait before the first retry.", fallback = "1s") Duration retryInitialDelay,
    @Key(value = "How much longer each further wait is.", fallback = "2", min = 1)
        BigDecimal retryBackoffFactor) {}
