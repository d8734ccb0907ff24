package dev.tieout.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Parameters;

/** A suite file, and the flags that shape how it is read. */
final class SuiteArguments extends SuiteFlags {
  @Parameters(paramLabel = "SUITE", description = "The suite file, in YAML or JSON.")
  Path file;

  @Override
  List<String> words() {
    return Stream.concat(Stream.of(file.toString()), super.words().stream()).toList();
  }
}
