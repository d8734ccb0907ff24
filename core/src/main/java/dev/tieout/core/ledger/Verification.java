package dev.tieout.core.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * Whether a ledger is as it was written.
 *
 * @param entries how many entries are sound, from the first
 * @param head the hash of the last of those
 */
public record Verification(
    boolean intact,
    long entries,
    String head,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Damage damage) {

  /** Whether the chain itself holds, and all that is wrong is that it lacks a noted head. */
  public boolean onlyLacksTheHead() {
    return damage != null && damage.kind() == Kind.HEAD_NOT_FOUND;
  }

  /** The first thing wrong, at the entry that stands, or should stand, in that place. */
  public record Damage(Kind kind, long entry, String message) {}

  /** What was done to the ledger. */
  public enum Kind {
    EDITED,
    REMOVED,
    REORDERED,
    FINDINGS_ALTERED,
    HEAD_NOT_FOUND
  }
}
