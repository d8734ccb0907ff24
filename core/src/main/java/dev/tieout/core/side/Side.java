package dev.tieout.core.side;

/** The two ends of a comparison. */
public enum Side {
  SOURCE,
  TARGET;

  public <T> T of(T source, T target) {
    return this == SOURCE ? source : target;
  }

  public Side other() {
    return of(TARGET, SOURCE);
  }

  @Override
  public String toString() {
    return of("source", "target");
  }
}
