package dev.tieout.core.suite;

import dev.tieout.core.suite.keys.Key;
import java.time.ZoneId;

/** When the services run a stored suite. */
public record Schedule(
    @Key(value = "Minute, hour, day of month, month and day of week.", required = true) String cron,
    @Key(value = "The IANA zone of the cron line's clock.", fallback = "UTC") ZoneId timeZone) {}
