package dev.tieout.core.suite;

import dev.tieout.core.suite.keys.Key;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One known difference that does not fail the run. */
public record Acceptance(
    @Key(value = "The row's value in each key column.", required = true) Map<String, KeyValue> key,
    @Key("The columns that may differ. Without them, the row may be missing from one side.")
        List<String> columns,
    @Key(value = "Why, such as a ticket. The ledger keeps it with the row.", required = true)
        String reason,
    @Key("The last day on which this applies, in UTC.") @Nullable LocalDate expires) {

  public boolean expiredOn(LocalDate day) {
    return expires != null && day.isAfter(expires);
  }
}
