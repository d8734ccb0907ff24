package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The earlier run whose reconciliations a run takes up again.
 *
 * @param ofDrill whether this is a recheck of a drill
 */
public record Parent(
    String runId,
    Relation relation,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean ofDrill) {

  /** {@code above} is the earlier run's own parent. */
  public static Parent of(String runId, Relation relation, @Nullable Parent above) {
    return new Parent(
        runId, relation, relation == Relation.RECHECK && above != null && above.drills());
  }

  /** A drill asks other questions than its suite does, so it has no say in a table's standing. */
  public boolean drills() {
    return relation == Relation.DRILL_DEEPER || ofDrill;
  }

  /** What to call the later run. */
  public String words() {
    return ofDrill ? "recheck of a drill" : drills() ? "drill" : "recheck";
  }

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
