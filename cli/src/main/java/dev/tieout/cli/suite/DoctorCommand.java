package dev.tieout.cli.suite;

import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.Interruption;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.cli.terminal.WaitNotices;
import dev.tieout.core.access.Diagnosis;
import dev.tieout.core.connection.Connection;
import dev.tieout.core.suite.reading.SuiteOptions;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.engines.ConnectionPools;
import dev.tieout.engines.ConnectionUrl;
import dev.tieout.report.DiagnosisTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "doctor",
    description =
        "Try the checksum SQL on a server, and show what is pushed down and what streams.",
    footer = {
      "%nIt only reads. Exits 1 if a checksum is at fault, and 2 if it cannot connect.",
      "%nExamples:",
      "  tieout doctor warehouse --connections connections.yaml",
      "  tieout doctor warehouse sales.orders --suite suite.yaml",
      "  tieout doctor postgresql://user@host/database"
    })
public final class DoctorCommand implements Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "CONNECTION",
      description = "A connection's name, or a URL or database file as for diff.")
  String word;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "TABLE",
      description = "Try each of this table's columns, on up to 1,000 rows, instead of each type.")
  @Nullable String table;

  @Option(names = "--suite", paramLabel = "FILE", description = "Take the connection from a suite.")
  @Nullable Path suite;

  @Mixin ConnectionFlags flags;

  @Override
  public int run(Terminal terminal) throws Exception {
    SuiteOptions options = flags.optionsForAll(terminal);
    Map<String, Connection> named =
        suite == null
            ? flags.readConnections(terminal)
            : SuiteReader.read(suite, options).connections();
    String name = named.containsKey(word) ? word : "database";
    Connection connection = named.containsKey(word) ? named.get(word) : byUrl(named, terminal);
    if (connection.database().oneTable()) {
      throw new CommandRefused("doctor takes a database, and a CSV or Parquet file is none");
    }
    return Interruption.guard(
        terminal,
        cancellation -> {
          try (ConnectionPools pools =
              ConnectionPools.forCommandLine(Map.of(name, connection), new WaitNotices(terminal))) {
            return print(pools.diagnose(name, table, flags.queryTimeout(), cancellation), terminal);
          }
        });
  }

  private Connection byUrl(Map<String, Connection> named, Terminal terminal) {
    if (word.matches("[\\w-]+") && !ConnectionUrl.covers(word)) {
      throw new CommandRefused(
          "no connection is named "
              + word
              + (named.isEmpty()
                  ? "; pass --connections FILE or --suite FILE"
                  : "; the connections are " + String.join(", ", named.keySet())));
    }
    Map<String, String> environment = terminal.environment();
    return ConnectionUrl.parse(
            word, "the connection", environment.get("TIEOUT_PASSWORD"), environment, Map.of())
        .connection();
  }

  private int print(Diagnosis diagnosis, Terminal terminal) throws IOException {
    String subject = table == null ? "type" : "column";
    terminal.out().write(DiagnosisTable.render(diagnosis, subject, terminal.colour()));
    terminal.out().flush();
    return diagnosis.healthy() ? ExitCode.OK : ExitCode.DIFFERENT;
  }
}
