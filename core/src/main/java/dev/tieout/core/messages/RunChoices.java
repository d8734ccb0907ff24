package dev.tieout.core.messages;

import dev.tieout.core.suite.keys.Key;
import java.util.List;
import java.util.Map;

/** What one run of a stored suite changes. */
public record RunChoices(
    @Key("Values that replace the suite's variables.") Map<String, String> vars,
    @Key("Names or * patterns; every reconciliation by default.") List<String> include) {
  public static final RunChoices NONE = new RunChoices(Map.of(), List.of());
}
