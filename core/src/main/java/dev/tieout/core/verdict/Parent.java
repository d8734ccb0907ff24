package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The earlier run whose reconciliations a run takes up again. */
public record Parent(String runId, Relation relation) {

  /** The command that made the later run. */
  public enum Relation {
    RECHECK,
    DRILL_DEEPER;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
