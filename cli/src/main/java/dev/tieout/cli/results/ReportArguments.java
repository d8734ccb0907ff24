package dev.tieout.cli.results;

import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.JsonDocument;
import dev.tieout.report.JunitReport;
import dev.tieout.report.NextStep;
import dev.tieout.report.TableReport;
import dev.tieout.report.html.Documents;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** How a run's report is printed. */
public final class ReportArguments {
  enum Format {
    TABLE,
    JSON,
    HTML,
    JUNIT
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "table (the default), json, html or junit.")
  Format format = Format.TABLE;

  @Option(
      names = {"-v", "--verbose"},
      description = "Leave nothing that the report holds out of the table or page.")
  boolean verbose;

  public void print(
      RunReport run,
      Set<Status> failOn,
      Function<TableReport, List<NextStep>> nextSteps,
      Terminal terminal)
      throws IOException {
    switch (format) {
      case TABLE -> {
        TableReport table = new TableReport(run, verbose);
        terminal.out().write(table.render(terminal.colour(), nextSteps.apply(table)));
      }
      case JSON -> JsonDocument.write(run, terminal.out());
      case HTML -> Documents.write(run, verbose, terminal.out());
      case JUNIT -> new JunitReport(run, failOn).write(terminal.out());
    }
    terminal.out().flush();
  }
}
