package dev.tieout.cli.diff;

import picocli.CommandLine.Option;

/** The flags of {@code diff} that name two whole schemas. */
final class SchemaArguments {
  @Option(
      names = "--source-schema",
      paramLabel = "NAME",
      description = "With no tables: the source's schema. Default: the URL's own.")
  String source = "";

  @Option(names = "--target-schema", paramLabel = "NAME", description = "The same for the target.")
  String target = "";
}
