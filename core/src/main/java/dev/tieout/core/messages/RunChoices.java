package dev.tieout.core.messages;

import dev.tieout.core.suite.keys.Key;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one run of a stored suite changes. */
public record RunChoices(
    @Key("Values that replace the suite's variables.") Map<String, String> vars,
    @Key("Names or * patterns; every reconciliation by default.") List<String> include,
    @Key("What the templates for times read; by default the clock.") @Nullable Instant now,
    @Key(
            value = "Labels for the run.",
            pairs = {"name", "values"})
        Map<String, List<String>> annotations) {
  public static final RunChoices NONE = new RunChoices(Map.of(), List.of(), null, Map.of());

  /** Whether the run compares what the suite's schedule would. */
  public boolean keepTheSuite() {
    return vars.isEmpty() && include.isEmpty() && now == null;
  }
}
