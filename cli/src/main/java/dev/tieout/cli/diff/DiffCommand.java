package dev.tieout.cli.diff;

import dev.tieout.cli.compare.RunArguments;
import dev.tieout.cli.run.LocalRun;
import dev.tieout.cli.suite.SuiteFlags;
import dev.tieout.cli.terminal.Breakdown;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.HelpOption;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Suite;
import dev.tieout.engines.ConnectionUrl;
import dev.tieout.core.suite.reading.SuiteOptions;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.engines.ConnectionPools;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
    description = "Compare one table or file with another, with no suite file.",
    customSynopsis = "tieout diff [OPTIONS] URL [TABLE] URL [TABLE]",
    footer = {
      "%nPasswords may come from TIEOUT_SOURCE_PASSWORD and TIEOUT_TARGET_PASSWORD. Exit codes are",
      "those of run.",
      "%nExamples:",
      "  tieout diff export.csv postgresql://ann@localhost/shop orders",
      "  tieout diff mysql://ann@db/shop orders lake.duckdb orders --tolerance 0.01",
      "  tieout diff old.csv new.parquet --key id --show-values"
    })
public final class DiffCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "URL [TABLE]",
      description =
          "The source, then the target: postgresql://, mysql://, mariadb://, snowflake://, jdbc:, a"
              + " DuckDB or SQLite file, or a connection's name, each with a table; or a CSV, TSV or"
              + " Parquet file.")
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
      description = "row_checksum (the default), row_count, aggregate or parity.")
  String mode = Mode.ROW_CHECKSUM.keyword();

  @Option(
      names = "--group-by",
      paramLabel = "A,B",
      description = "In aggregate and parity, the columns to count and sum by.")
  List<String> groups = new ArrayList<>();

  @Option(
      names = "--show-values",
      description = "Put both values of each differing cell in the report and the ledger.")
  boolean showValues;

  @Mixin TextArguments text;
  @Mixin CsvArguments csv;
  @Mixin SuiteFlags flags;
  @Mixin final RunArguments run;
  @Mixin HelpOption help;
  @Spec CommandSpec spec;

  private final Terminal terminal;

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

  public DiffCommand(Terminal terminal) {
    this.terminal = terminal;
    run = new RunArguments(terminal);
  }

  Mode mode() {
    return Stream.of(Mode.values())
        .filter(each -> each.keyword().equalsIgnoreCase(mode.replace('-', '_')))
        .findFirst()
        .orElseThrow(
            () ->
                new CommandRefused(
                    "--mode takes row_checksum, row_count, aggregate or parity, not '"
                        + mode
                        + "'"));
  }

  @Override
  public Integer call() throws Exception {
    SuiteOptions options = flags.options(terminal);
    boolean remote = run.ledgerPlace.isRemote();
    Both<DiffSide> sides =
        DiffSide.parse(words, remote ? null : () -> flags.readConnections(terminal), csv, terminal);
    DiffLine line = DiffLine.of(terminal, sides, spec.commandLine().getParseResult());
    if (!groups.isEmpty() && mode() != Mode.AGGREGATE && mode() != Mode.PARITY) {
      throw line.with("--mode", "aggregate")
          .refuse("--group-by needs totals to group", "To compare counts and sums");
    }
    if (tolerance != null && mode() == Mode.ROW_COUNT) {
      throw line.without("--tolerance")
          .refuse("--tolerance is for values, and row_count reads none", "To compare the counts");
    }
    DiffSuite draft = new DiffSuite(this, sides, options);
    List<Path> inputs = flags.connectionsFile().stream().toList();
    if (remote) {
      String yaml = SuiteReader.draftForServer(remoteYaml(draft), options);
      return run.runRemotely(
          gateway -> gateway.submit(yaml, !run.noDrill),
          inputs,
          steps -> steps.addAll(line.looserAfter(steps.run())));
    }
    Suite suite;
    String advice = "";
    try (ConnectionPools pools = ConnectionPools.forCommandLine(draft.connections())) {
      suite = new DiffSurvey(draft, line, pools, new Cancellation()).suite();
    } catch (Failure failure) {
      if (tolerance != null || mode() == Mode.AGGREGATE) {
        throw new Breakdown(
            (failure.getMessage() + "\n" + advice(failure.getMessage(), line)).strip());
      }
      // The run meets it again, and reports and records it as any other failure.
      suite = draft.read(DiffChoices.parse(this, name -> false), List.of());
      advice = advice(failure.getMessage(), line);
    }
    int exitCode =
        run.runHere(
            LocalRun.of(suite), inputs, steps -> steps.addAll(line.looserAfter(steps.run())));
    if (!advice.isEmpty()) {
      terminal.error(advice);
    }
    return exitCode;
  }

  /** A gateway tells no keys or types, so the flags must. */
  private String remoteYaml(DiffSuite draft) {
    DiffChoices choices = DiffChoices.parse(this, name -> false);
    if (tolerance != null || mode() == Mode.AGGREGATE) {
      throw new CommandRefused(
          "with --server, --tolerance and aggregate need a suite: the columns' types are not known here");
    }
    if (choices.key().isEmpty()) {
      terminal.warn(
          "with --server no primary key is looked up, so without --key whole rows are compared");
    }
    return draft.yaml(choices, List.of());
  }

  private static String advice(String failure, DiffLine line) {
    for (Side side : Side.values()) {
      DiffSide place = line.sides().on(side);
      if (ConnectionUrl.isUrl(place.shown())
          && failure.startsWith("connection " + side + ": cannot connect")) {
        if (failure.contains("allow_insecure")) {
          return "the "
              + side
              + "'s certificate could not be verified"
              + line.withSide(side, place.withParameter("allow_insecure=true"))
                  .offer("If you trust the network")
              + line.passwordNote();
        }
        if (failure.matches("(?is).*(password|access denied).*")) {
          return "the "
              + side
              + "'s password goes in "
              + DiffSide.passwordVariable(side)
              + ", or in its URL";
        }
      }
    }
    return "";
  }
}
