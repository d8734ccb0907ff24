package dev.tieout.cli.diff;

import dev.tieout.cli.compare.FirstConnections;
import dev.tieout.cli.compare.RunArguments;
import dev.tieout.cli.results.NextSteps;
import dev.tieout.cli.results.OutputFiles;
import dev.tieout.cli.run.LocalRun;
import dev.tieout.cli.suite.AnnotationFlags;
import dev.tieout.cli.suite.SuiteFlags;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.cli.terminal.WaitNotices;
import dev.tieout.core.connection.Connection;
import dev.tieout.core.connection.Pace;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.schema.ColumnChoices;
import dev.tieout.core.schema.Survey;
import dev.tieout.core.schema.Surveyor;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Reporting;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.binding.SuiteDraft;
import dev.tieout.core.verdict.Origin;
import dev.tieout.engines.ConnectionPools;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "diff",
    description = "Compare two schemas, tables or files, with no suite file.",
    customSynopsis = "tieout diff [OPTIONS] URL [TABLE] URL [TABLE]",
    footer = {
      "%nPasswords may come from TIEOUT_SOURCE_PASSWORD and TIEOUT_TARGET_PASSWORD. Exit codes are",
      "those of run.",
      "%nExamples:",
      "  tieout diff mysql://ann@old/shop postgresql://ann@new/shop --exclude 'tmp_*'",
      "  tieout diff export.csv postgresql://ann@localhost/shop orders",
      "  tieout diff mysql://ann@db/shop orders lake.duckdb orders --tolerance 0.01",
      "  tieout diff old.csv new.parquet --key id --show-values"
    })
public final class DiffCommand implements Subcommand {
  static final String SUITE = "diff";

  @Parameters(
      paramLabel = "URL [TABLE]",
      description =
          "The source, then the target: postgresql://, mysql://, mariadb://, snowflake://, jdbc:, a"
              + " DuckDB or SQLite file, or a connection's name, each with a table; or a CSV, TSV or"
              + " Parquet file. With no tables, two schemas are compared: their structure, then the rows of each pair of tables that --include and --exclude let through.")
  List<String> words = new ArrayList<>();

  @Option(
      names = "--key",
      paramLabel = "A,B",
      description = "The source columns that identify a row. Default: either side's primary key.")
  List<String> key = new ArrayList<>();

  @Option(
      names = "--columns",
      paramLabel = "A,B",
      description = "Only these source columns, and the key.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--exclude-columns",
      paramLabel = "A,B",
      split = ",",
      description = "Leave these columns out, on either side; * is a wildcard.")
  List<String> excludedColumns = new ArrayList<>();

  @Option(
      names = "--map",
      paramLabel = "SOURCE=TARGET",
      description = "Pair columns whose names differ.")
  List<String> map = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "SQL",
      description = "Only the rows of both sides that meet this condition.")
  @Nullable String where;

  @Option(
      names = "--source-where",
      paramLabel = "SQL",
      description = "The same for the source alone.")
  @Nullable String sourceWhere;

  @Option(
      names = "--target-where",
      paramLabel = "SQL",
      description = "The same for the target alone.")
  @Nullable String targetWhere;

  @Option(
      names = "--tolerance",
      paramLabel = "NUMBER",
      converter = Tolerance.class,
      description = "The difference accepted in every numeric column but the key.")
  @Nullable BigDecimal tolerance;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description =
          "row_checksum (the default), row_count, aggregate or parity; for two schemas, structure leaves the rows out.")
  String mode = Mode.ROW_CHECKSUM.label();

  @Option(
      names = "--group-by",
      paramLabel = "A,B",
      description = "In aggregate and parity, the columns to count and sum by.")
  List<String> groups = new ArrayList<>();

  @Option(
      names = "--show-values",
      description = "Put both values of each differing cell in the report and the ledger.")
  boolean showValues;

  @Option(
      names = "--rows-per-second",
      paramLabel = "N",
      description = "Read each side no faster than this.")
  @Nullable Long rowsPerSecond;

  @Option(
      names = "--save",
      paramLabel = "FILE",
      description = "Keep the suite, without passwords, for run.")
  @Nullable Path save;

  @Mixin SchemaArguments schemas;
  @Mixin TextArguments text;
  @Mixin CsvArguments csv;
  @Mixin SuiteFlags flags;
  @Mixin AnnotationFlags labels;
  @Mixin RunArguments run;
  @Spec CommandSpec spec;

  /** Reads {@code --tolerance}. */
  static final class Tolerance implements ITypeConverter<BigDecimal> {
    @Override
    public BigDecimal convert(String text) {
      if (!text.matches("(\\d{1,30}(\\.\\d{0,30})?|\\.\\d{1,30})([eE]-?\\d)?")) {
        throw new TypeConversionException("it takes a number such as 0.01, not '" + text + "'");
      }
      return new BigDecimal(text);
    }
  }

  Mode mode() {
    return Stream.of(Mode.values())
        .filter(each -> each.label().equalsIgnoreCase(mode.replace('-', '_')))
        .findFirst()
        .orElseThrow(
            () ->
                new CommandRefused(
                    "--mode takes row_checksum, row_count, aggregate, parity or structure, not '"
                        + mode
                        + "'"));
  }

  SuiteDraft.@Nullable Disclosure disclosure() {
    return showValues ? new SuiteDraft.Disclosure(Reporting.Level.DETAILED, true) : null;
  }

  /** A flag's value is split at its commas, unless it is a name as it stands. */
  ColumnChoices choices(Predicate<String> isName) {
    Map<String, String> renames = new LinkedHashMap<>();
    for (String pair : split(map, value -> Stream.of(value.split("=", 2)).allMatch(isName))) {
      String[] names = pair.split("=", 2);
      if (names.length < 2 || renames.put(names[0].strip(), names[1].strip()) != null) {
        throw new CommandRefused(
            "--map takes SOURCE=TARGET once for each renamed column, not '" + pair + "'");
      }
    }
    return new ColumnChoices(
        split(key, isName), split(columns, isName), split(groups, isName), renames);
  }

  private static List<String> split(List<String> values, Predicate<String> whole) {
    return values.stream()
        .flatMap(
            value ->
                whole.test(value)
                    ? Stream.of(value)
                    : Stream.of(value.split(",", -1)).map(String::strip))
        .filter(name -> !name.isEmpty())
        .distinct()
        .toList();
  }

  @Override
  public int run(Terminal terminal) throws Exception {
    boolean remote = run.ledgerPlace.isRemote();
    Supplier<Map<String, Connection>> named = remote ? null : () -> flags.readConnections(terminal);
    Both<DiffSide> sides = paced(DiffSide.parse(words, named, csv, terminal));
    boolean whole = DiffSide.areDatabases(words, named);
    DiffLine line = DiffLine.of(terminal, sides, spec.commandLine().getParseResult());
    if (!whole) {
      checkForOnePair(line);
    }
    DiffSuite draft =
        new DiffSuite(
            this,
            sides,
            labels.addTo(whole ? flags.optionsForAll(terminal) : flags.options(terminal)));
    DiffSurvey.Settled settled;
    try (ConnectionPools pools =
        ConnectionPools.forCommandLine(DiffSide.connections(sides), new WaitNotices(terminal))) {
      IOFunction<String, Survey> source =
          suite ->
              remote
                  ? run.ledgerPlace
                      .gateway(terminal, new Cancellation())
                      .survey(draft.forServer(suite), draft.options().labels())
                  : Surveyor.survey(
                      pools, draft.read(suite).reconciliations().get(0), new Cancellation());
      settled =
          whole
              ? new DiffSurvey.Settled(new WholeSchemas(this, line).settle(source), "")
              : new DiffSurvey(draft, line).settle(source);
    }
    List<Path> inputs = new ArrayList<>(flags.connectionsFile().stream().toList());
    UnaryOperator<NextSteps> advice = steps -> steps.addAll(line::looserAfter);
    if (remote) {
      String yaml = draft.forServer(settled.suite());
      keep(settled.suite(), line, inputs, List.of());
      return run.runRemotely(
          gateway -> gateway.submit(yaml, draft.options().labels(), !run.noDrill),
          inputs,
          advice,
          terminal);
    }
    Suite suite = draft.read(settled.suite());
    keep(settled.suite(), line, inputs, suite.files());
    Path connections = sides.any(DiffSide::isNamed) ? flags.connectionsFile().orElse(null) : null;
    Origin origin = FirstConnections.originOf(save, connections, draft.options(), rowsPerSecond);
    LocalRun local =
        save == null && !sides.all(DiffSide::isNamed)
            ? new LocalRun(
                suite,
                null,
                null,
                new LocalRun.Unsaved(
                    () -> new SavedSuite(line, csv, rowsPerSecond).text(settled.suite()), origin))
            : new LocalRun(suite, origin, null);
    if (save != null && rowsPerSecond != null && sides.any(DiffSide::isNamed)) {
      terminal.warn(
          "a saved suite cannot pace a named connection; for later runs, set pace where that is defined");
    }
    int exitCode =
        run.runHere(
            local,
            inputs,
            steps ->
                advice.apply(steps).addAll(report -> line.repairAfter(report, run.ledgerPlace)),
            terminal);
    if (!settled.advice().isEmpty()) {
      terminal.error(settled.advice());
    }
    return exitCode;
  }

  private Both<DiffSide> paced(Both<DiffSide> sides) {
    Long rate = rowsPerSecond;
    if (rate == null) {
      return sides;
    }
    if (run.ledgerPlace.isRemote()) {
      throw new CommandRefused(
          "--rows-per-second cannot go with --server: set pace in the services' connections");
    }
    if (rate < 1 || rate > Pace.FASTEST) {
      throw new CommandRefused(
          "--rows-per-second takes a number from 1 to " + Pace.FASTEST + ", not " + rate);
    }
    return Both.from(side -> sides.on(side).atMost(rate));
  }

  private void checkForOnePair(DiffLine line) {
    if (!groups.isEmpty() && mode() != Mode.AGGREGATE && mode() != Mode.PARITY) {
      throw line.with("--mode", "aggregate")
          .refuse("--group-by needs totals to group", "To compare counts and sums");
    }
    if (tolerance != null && mode() == Mode.ROW_COUNT) {
      throw line.without("--tolerance")
          .refuse("--tolerance is for values, and row_count reads none", "To compare the counts");
    }
    if (mode() == Mode.STRUCTURE) {
      throw new CommandRefused(
          "--mode structure compares two schemas: name no tables, and choose some with --include");
    }
    if (!schemas.source.isEmpty() || !schemas.target.isEmpty()) {
      throw new CommandRefused(
          "--source-schema and --target-schema are for whole schemas; write one table as SCHEMA.TABLE");
    }
  }

  /** The saved file joins the inputs, which no other output may replace. */
  private void keep(String suite, DiffLine line, List<Path> inputs, Collection<Path> compared) {
    if (save != null) {
      OutputFiles outputs = run.ledgerPlace.outputs();
      Stream.concat(inputs.stream(), compared.stream()).forEach(outputs::protect);
      outputs.check("--save", save);
      new SavedSuite(line, csv, rowsPerSecond).write(suite, save);
      inputs.add(save);
    }
  }
}
