package dev.tieout.core.suite;

import java.util.List;
import java.util.stream.Collectors;

/** A suite or connections file cannot be used. The message has one line for each problem. */
public final class SuiteRefusedException extends RuntimeException {

  private final transient List<Problem> problems;

  public SuiteRefusedException(List<Problem> problems) {
    super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
    this.problems = List.copyOf(problems);
  }

  public List<Problem> problems() {
    return problems;
  }
}
