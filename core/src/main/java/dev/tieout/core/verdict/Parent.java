package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The earlier run whose reconciliations a run takes up again.
 *
 * @param ofDrill whether this rechecks or resumes a drill
 */
public record Parent(
    String runId,
    Relation relation,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean ofDrill) {

  /** {@code above} is the earlier run's own parent. */
  public static Parent of(String runId, Relation relation, @Nullable Parent above) {
    return new Parent(
        runId, relation, relation != Relation.DRILL_DEEPER && above != null && above.drills());
  }

  /** A drill asks other questions than its suite does, so it has no say in a table's standing. */
  public boolean drills() {
    return relation == Relation.DRILL_DEEPER || ofDrill;
  }

  /** What to call the later run. */
  public String words() {
    String name =
        switch (relation) {
          case RECHECK -> "recheck";
          case RECHECK_ROWS -> "recheck of listed rows";
          case DRILL_DEEPER -> "drill";
          case RESUME -> "resumption";
        };
    return name + (ofDrill ? " of a drill" : "");
  }

  /** The command that made the later run. */
  public enum Relation {
    RECHECK,
    RECHECK_ROWS,
    DRILL_DEEPER,
    RESUME;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
