package dev.tieout.cli.diff;

import static java.util.Objects.requireNonNull;

import dev.tieout.cli.suite.SelectionFlags;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.schema.Discovery;
import dev.tieout.core.schema.SchemaName;
import dev.tieout.core.schema.Survey;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.ComparisonBlock;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Structure;
import dev.tieout.core.suite.names.Nearest;
import dev.tieout.report.Printable;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.function.IOFunction;

/** Has two schemas surveyed for {@code diff URL URL}, and writes the suite that compares them. */
record WholeSchemas(DiffCommand flags, DiffLine line) {
  private static final List<String> FOR_ONE_PAIR =
      List.of(
          "--key",
          "--columns",
          "--map",
          "--where",
          "--source-where",
          "--target-where",
          "--tolerance",
          "--group-by");

  /** {@code source} surveys the one reconciliation of a suite, here or through a gateway. */
  String settle(IOFunction<String, Survey> source) throws IOException {
    refuseFlagsForOnePair();
    Survey survey = source.apply(question());
    Discovery found = survey.discovery();
    if (found == null) {
      Survey.Obstacle obstacle = requireNonNull(survey.obstacle());
      if (obstacle.side() == null) {
        throw new CommandRefused(obstacle.message());
      }
      throw new Failure((obstacle.message() + "\n" + line.adviceOn(obstacle)).strip());
    }
    warnOfOtherSchemas(found);
    if (flags.mode() == Mode.STRUCTURE) {
      found = found.withoutRows();
    }
    ComparisonBlock comparison =
        new ComparisonBlock(flags.text.settings(Mode.ROW_CHECKSUM), List.of());
    return found.yaml(
        List.of(),
        new Discovery.Style(
            DiffCommand.SUITE, true, comparison, flags.disclosure(), Printable::line));
  }

  /** Where a schema was not named, the user may have meant another, or all of them. */
  private void warnOfOtherSchemas(Discovery found) {
    Both<List<String>> others = found.neighbours();
    if (flags.schemas.source.isEmpty() && !others.source().isEmpty()) {
      line.terminal()
          .warn(
              "only "
                  + found.labels().source()
                  + " is compared; --source-schema names another that has tables: "
                  + Nearest.listed(others.source()));
    }
    if (flags.schemas.target.isEmpty() && found.pairs().isEmpty()) {
      line.terminal()
          .warn(
              found.labels().target()
                  + " has none of the source's tables; --target-schema names another"
                  + (others.target().isEmpty()
                      ? ""
                      : " that has tables: " + Nearest.listed(others.target())));
    }
  }

  private String question() {
    SelectionFlags tables = flags.flags.selection;
    return Discovery.question(
        Both.from(
            side ->
                new SchemaName(
                    line.sides().on(side).connectionName(),
                    side.of(flags.schemas.source, flags.schemas.target))),
        new Structure.Choices(tables.include, tables.exclude, flags.excludedColumns, List.of()));
  }

  private void refuseFlagsForOnePair() {
    boolean otherMode = flags.mode() != Mode.ROW_CHECKSUM && flags.mode() != Mode.STRUCTURE;
    for (String flag : line.flags().keySet()) {
      if (FOR_ONE_PAIR.contains(flag) || (otherMode && flag.equals("--mode"))) {
        throw line.without(flag)
            .with("--save", "suite.yaml")
            .refuse(
                flag + " is for one pair of tables, and this command names none",
                "For a suite in which each table can have its own settings");
      }
    }
  }
}
