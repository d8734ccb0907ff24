package dev.tieout.core.repair;

/** Why a row still differs after a repair. */
public enum Skip {
  ONLY_IN_TARGET("only in the target, which --delete would remove"),
  CHANGED("changed by someone else during the repair"),
  GENERATED("different in a column that the target generates"),
  FILTERED("equal on both sides, but left out by one side's where");

  private final String words;

  Skip(String words) {
    this.words = words;
  }

  public String words() {
    return words;
  }
}
