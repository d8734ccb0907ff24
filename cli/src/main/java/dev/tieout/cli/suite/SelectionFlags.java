package dev.tieout.cli.suite;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flags that choose reconciliations by name. */
public final class SelectionFlags {
  @Option(
      names = "--include",
      paramLabel = "NAME",
      split = ",",
      description = "Only these reconciliations, or tables of two schemas; * is a wildcard.")
  public List<String> include = new ArrayList<>();

  @Option(names = "--exclude", paramLabel = "NAME", split = ",", description = "All but these.")
  public List<String> exclude = new ArrayList<>();
}
