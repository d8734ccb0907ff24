package dev.tieout.core.failure;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A file cannot be read with certainty. It names the settings, if any, that would settle it. */
public final class UnclearFile extends Failure {

  private final String problem;
  private final transient List<Remedy> remedies;

  /**
   * A key of the {@code file} block, with a value.
   *
   * @param when the case in which it is the right one, such as "If the day comes first"
   */
  public record Remedy(String when, String key, String value) {}

  public UnclearFile(String problem, List<Remedy> remedies) {
    super(problem + remedies.stream().map(UnclearFile::advice).collect(joining()));
    this.problem = problem;
    this.remedies = List.copyOf(remedies);
  }

  public String problem() {
    return problem;
  }

  public List<Remedy> remedies() {
    return remedies;
  }

  private static String advice(Remedy remedy) {
    String value = remedy.value().matches("[\\w-]+") ? remedy.value() : "'" + remedy.value() + "'";
    return ". " + remedy.when() + ", set " + remedy.key() + ": " + value;
  }
}
