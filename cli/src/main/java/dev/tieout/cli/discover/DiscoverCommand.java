package dev.tieout.cli.discover;

import dev.tieout.cli.suite.SuiteFlags;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.HelpOption;
import dev.tieout.cli.terminal.Interruption;
import dev.tieout.cli.terminal.ShellCommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.schema.Discovery;
import dev.tieout.core.schema.Schema;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.names.Wildcard;
import dev.tieout.core.suite.reading.SuiteOptions;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.report.Printable;
import dev.tieout.report.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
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
public final class DiscoverCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "CONNECTION.SCHEMA",
      description = "A connection's name and a schema; the name alone for its default schema.")
  List<String> schemas = new ArrayList<>();

  @Option(
      names = "--check",
      paramLabel = "SUITE",
      description = "Exit 1 if the suite's schemas, or those named, have a table that it lacks.")
  @Nullable Path check;

  @Mixin SuiteFlags flags;
  @Mixin HelpOption help;

  private final Terminal terminal;

  public DiscoverCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws Exception {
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
    Interruption interruption = new Interruption(terminal);
    Cancellation cancellation = interruption.cancellation();
    return interruption.guard(
        () -> suite == null ? print(options, cancellation) : check(suite, options, cancellation));
  }

  private int print(SuiteOptions options, Cancellation cancellation) throws IOException {
    if (flags.connectionsFile().isEmpty()) {
      throw new CommandRefused("discover needs --connections FILE, with the two connections in it");
    }
    Both<Schema> both;
    try (Schemas reader = new Schemas(flags.readConnections(terminal), options, cancellation)) {
      both = new Both<>(reader.named(schemas.get(0)), reader.named(schemas.get(1)));
    }
    refuseIdleIncludes(Stream.of(both.source(), both.target()).toList());
    Discovery discovery = new Discovery(both, this::isWanted);
    discovery.warnings().forEach(warning -> terminal.warn(Printable.line(warning)));
    String labels = both.source().label() + " and " + both.target().label();
    if (discovery.pairs() == 0) {
      throw new CommandRefused(labels + " have no table in common");
    }
    ShellCommand run = new ShellCommand(terminal).add("run", "suite.yaml");
    if (flags.connections != null) {
      run.add("--connections", flags.connections.toString());
    }
    String summary = Words.count(discovery.pairs(), "table") + " of " + labels;
    terminal.out().write(discovery.yaml(List.of(summary + ". To run it: " + run), Printable::line));
    terminal.out().flush();
    terminal
        .err()
        .println(Printable.line(summary + ". Save the suite as suite.yaml, then: " + run));
    return ExitCode.OK;
  }

  private int check(Path file, SuiteOptions options, Cancellation cancellation) throws IOException {
    Suite suite = SuiteReader.read(file, options);
    List<String> uncovered = new ArrayList<>();
    List<Schema> checked;
    try (Schemas reader = new Schemas(suite.connections(), options, cancellation)) {
      NamedTables named = new NamedTables(suite, reader);
      checked = schemas.isEmpty() ? named.schemas() : schemas.stream().map(reader::named).toList();
      for (Schema schema : checked) {
        named.uncovered(schema).stream()
            .filter(table -> isWanted(List.of(table)))
            .forEach(
                table -> uncovered.add(schema.label() + ": table " + table + " is not covered"));
      }
    }
    if (checked.isEmpty()) {
      throw new CommandRefused(
          file + " names no table of a database; add the schemas to check, as CONNECTION.SCHEMA");
    }
    refuseIdleIncludes(checked);
    for (String line : uncovered) {
      terminal.print(Printable.line(line));
    }
    String labels = String.join(", ", checked.stream().map(Schema::label).toList());
    terminal.print(
        uncovered.isEmpty()
            ? file + " covers every table of " + labels
            : file
                + " lacks "
                + Words.count(uncovered.size(), "table")
                + ". Add each to it, or pass it over with --exclude");
    return uncovered.isEmpty() ? ExitCode.OK : ExitCode.DIFFERENT;
  }

  private boolean isWanted(List<String> names) {
    Predicate<String> matching = glob -> names.stream().anyMatch(name -> matches(glob, name));
    return (flags.selection.include.isEmpty()
            || flags.selection.include.stream().anyMatch(matching))
        && flags.selection.exclude.stream().noneMatch(matching);
  }

  private void refuseIdleIncludes(List<Schema> all) {
    for (String glob : flags.selection.include) {
      if (all.stream()
          .flatMap(schema -> schema.tables().stream())
          .noneMatch(table -> matches(glob, table.name()))) {
        throw new CommandRefused("--include " + glob + " matches no table");
      }
    }
  }

  private static boolean matches(String glob, String table) {
    return Wildcard.matches(glob.toLowerCase(Locale.ROOT), table.toLowerCase(Locale.ROOT));
  }
}
