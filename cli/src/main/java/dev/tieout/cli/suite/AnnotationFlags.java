package dev.tieout.cli.suite;

import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.core.suite.reading.RunLabels;
import dev.tieout.core.suite.reading.SuiteOptions;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flag that labels a run. */
public final class AnnotationFlags {
  @Option(
      names = "--annotation",
      paramLabel = "NAME=VALUE",
      description = "Label the run, for history and alerts.")
  List<String> annotations = new ArrayList<>();

  public SuiteOptions addTo(SuiteOptions options) {
    RunLabels labels = CommandRefused.unlessValid("--", () -> RunLabels.parse(null, annotations));
    return options.with(new RunLabels(options.labels().now(), labels.annotations()));
  }
}
