package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonValue;

/** The earlier run whose reconciliations a run takes up again. */
public record Parent(String runId, Relation relation) {

  /** The command that made the later run. */
  public enum Relation {
    RECHECK("recheck"),
    DRILL_DEEPER("drill-deeper");

    private final String label;

    Relation(String label) {
      this.label = label;
    }

    @JsonValue
    public String label() {
      return label;
    }
  }
}
