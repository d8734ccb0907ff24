package dev.tieout.cli.suite;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Parameters;

/** A suite file, and the flags that shape how it is read. */
public final class SuiteArguments extends SuiteFlags {
  @Parameters(paramLabel = "SUITE", description = "The suite file, in YAML or JSON.")
  public Path file;

  @Override
  public List<String> words() {
    return Stream.concat(Stream.of(file.toString()), super.words().stream()).toList();
  }
}
