package dev.tieout.cli.discover;

import dev.tieout.cli.suite.SuiteFlags;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.Interruption;
import dev.tieout.cli.terminal.ShellCommand;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.cli.terminal.WaitNotices;
import dev.tieout.core.catalog.Catalog;
import dev.tieout.core.catalog.Schema;
import dev.tieout.core.connection.Connection;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.schema.Discovery;
import dev.tieout.core.schema.NamedTables;
import dev.tieout.core.schema.SchemaName;
import dev.tieout.core.schema.Schemas;
import dev.tieout.core.schema.TableFilter;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.Structure;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.reading.SuiteOptions;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.engines.ConnectionPools;
import dev.tieout.engines.ConnectionUrl;
import dev.tieout.report.Printable;
import dev.tieout.report.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "discover",
    description =
        "Print a suite for every table that two schemas share, or check that one covers them.",
    customSynopsis = {
      "tieout discover [OPTIONS] SOURCE.SCHEMA TARGET.SCHEMA",
      "       tieout discover [OPTIONS] --check SUITE [CONNECTION.SCHEMA...]"
    },
    footer = {
      "%nExamples:",
      "  tieout discover --connections connections.yaml shop.sales lake.public > suite.yaml",
      "  tieout discover --connections connections.yaml --check suite.yaml --exclude 'tmp_*'"
    })
public final class DiscoverCommand implements Subcommand {
  @Parameters(
      paramLabel = "CONNECTION.SCHEMA",
      description = "A connection's name and a schema; the name alone for its default schema.")
  List<String> schemas = new ArrayList<>();

  @Option(
      names = "--check",
      paramLabel = "SUITE",
      description = "Exit 1 if the suite's schemas, or those named, have a table that it lacks.")
  @Nullable Path check;

  @Option(
      names = "--structure",
      description = "Have the suite compare the schemas' structure first.")
  boolean structure;

  @Mixin SuiteFlags flags;

  @Override
  public int run(Terminal terminal) throws Exception {
    SuiteOptions options = flags.optionsForAll(terminal);
    Path suite = check;
    if (suite == null && schemas.size() != 2) {
      throw new CommandRefused(
          "discover takes two schemas, or --check\nFor example: "
              + new ShellCommand(terminal)
                  .add(
                      "discover",
                      "--connections",
                      "connections.yaml",
                      "shop.sales",
                      "lake.public"));
    }
    return Interruption.guard(
        terminal,
        cancellation ->
            suite == null
                ? print(cancellation, terminal)
                : check(suite, options, cancellation, terminal));
  }

  private int print(Cancellation cancellation, Terminal terminal) throws IOException {
    if (flags.connectionsFile().isEmpty()) {
      throw new CommandRefused("discover needs --connections FILE, with the two connections in it");
    }
    Map<String, Connection> connections = flags.readConnections(terminal);
    Both<Schema> both;
    Catalog target;
    try (ConnectionPools pools =
        ConnectionPools.forCommandLine(connections, new WaitNotices(terminal))) {
      Schemas reader = new Schemas(pools, flags.queryTimeout(), cancellation);
      both = Both.from(side -> named(schemas.get(side.of(0, 1)), connections.keySet(), reader));
      target = reader.catalog(both.target().connection());
    }
    TableFilter wanted = wantedIn(List.of(both.source(), both.target()));
    Discovery discovery =
        Discovery.of(
            both,
            new Structure.Choices(wanted.include(), wanted.exclude(), List.of(), List.of()),
            target);
    discovery.warnings().forEach(warning -> terminal.warn(Printable.line(warning)));

    if (discovery.pairs().isEmpty()) {
      throw new CommandRefused(discovery.bothLabels() + " have no table in common");
    }
    ShellCommand run = new ShellCommand(terminal).add("run", "suite.yaml");
    if (flags.connections != null) {
      run.add("--connections", flags.connections.toString());
    }
    String summary = discovery.summary();
    terminal
        .out()
        .write(
            discovery.yaml(
                List.of(summary + ". To run it: " + run),
                Discovery.Style.strict(structure, Printable::line)));
    terminal.out().flush();
    terminal
        .err()
        .println(Printable.line(summary + ". Save the suite as suite.yaml, then: " + run));
    return ExitCode.OK;
  }

  private int check(Path file, SuiteOptions options, Cancellation cancellation, Terminal terminal)
      throws IOException {
    Suite suite = SuiteReader.read(file, options);
    NamedTables named;
    List<Schema> checked;
    try (ConnectionPools pools =
        ConnectionPools.forCommandLine(suite.connections(), new WaitNotices(terminal))) {
      Schemas reader = new Schemas(pools, flags.queryTimeout(), cancellation);
      named = new NamedTables(suite, reader);
      checked =
          schemas.isEmpty()
              ? named.schemas()
              : schemas.stream()
                  .map(word -> named(word, suite.connections().keySet(), reader))
                  .toList();
    }
    if (checked.isEmpty()) {
      throw new CommandRefused(
          file + " names no table of a database; add the schemas to check, as CONNECTION.SCHEMA");
    }
    TableFilter wanted = wantedIn(checked);
    int uncovered = 0;
    for (Schema schema : checked) {
      for (String table : named.uncovered(schema, wanted)) {
        terminal.print(Printable.line(schema.label() + ": table " + table + " is not covered"));
        uncovered++;
      }
    }
    String labels = String.join(", ", checked.stream().map(Schema::label).toList());
    terminal.print(
        uncovered == 0
            ? file + " covers every table of " + labels
            : file
                + " lacks "
                + Words.count(uncovered, "table")
                + ". Add each to it, or pass it over with --exclude");
    return uncovered == 0 ? ExitCode.OK : ExitCode.DIFFERENT;
  }

  private TableFilter wantedIn(List<Schema> all) {
    TableFilter wanted = new TableFilter(flags.selection.include, flags.selection.exclude);
    Optional<String> idle = wanted.idleIn(all);
    if (idle.isPresent()) {
      throw new CommandRefused("--include " + idle.get() + " matches no table");
    }
    return wanted;
  }

  /** The schema that is written as CONNECTION.SCHEMA. */
  private static Schema named(String word, Set<String> connections, Schemas reader) {
    String known = "; the connections are " + String.join(", ", connections);
    if (ConnectionUrl.isUrl(word)) {
      throw new CommandRefused("discover takes CONNECTION.SCHEMA and no URL" + known);
    }
    SchemaName name =
        SchemaName.parse(word, connections)
            .orElseThrow(
                () -> new CommandRefused(word + " starts with no connection's name" + known));
    String connection = name.connection();
    if (reader.isFile(connection)) {
      throw new CommandRefused("connection " + connection + " is a file, which has no schema");
    }
    String schema = name.schema();
    List<String> parts = schema.isEmpty() ? List.of() : reader.catalog(connection).parts(schema);
    if (parts.size() > 2) {
      throw new CommandRefused(word + " has too many parts for CONNECTION.DATABASE.SCHEMA");
    }
    return reader.of(connection, parts);
  }
}
