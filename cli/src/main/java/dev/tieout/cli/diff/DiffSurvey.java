package dev.tieout.cli.diff;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.schema.ColumnChoices;
import dev.tieout.core.schema.LoaderColumns;
import dev.tieout.core.schema.Survey;
import dev.tieout.core.schema.Survey.Obstacle;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Mode;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.function.IOFunction;

/** Has both sides surveyed before {@code diff} runs, and refuses what cannot work. */
record DiffSurvey(DiffSuite draft, DiffLine line) {

  /** The suite to run, and what to say after it if it is sure to fail. */
  record Settled(String suite, String advice) {}

  /** {@code source} surveys the one reconciliation of a suite, here or through a gateway. */
  Settled settle(IOFunction<String, Survey> source) throws IOException {
    DiffCommand flags = draft.flags();
    ColumnChoices guessed = flags.choices(name -> false);
    Survey survey = source.apply(draft.yaml(guessed, List.of(), LoaderColumns.NONE));
    Both<List<String>> names = survey.columns();
    if (names == null) {
      return failing(survey, guessed);
    }
    // Only the names tell whether a comma in a flag is part of one.
    ColumnChoices given = flags.choices(name -> names.any(all -> all.contains(name)));
    new DiffColumns(names, line).check(given, flags.mode() != Mode.ROW_COUNT);
    if (!given.equals(guessed)) {
      survey = source.apply(draft.yaml(given, List.of(), LoaderColumns.NONE));
    }
    if (survey.numbers() == null) {
      return failing(survey, given);
    }
    if (survey.obstacle() != null) {
      refuseIfMendable(survey.obstacle());
    }
    if (survey.key().isEmpty() && flags.mode().comparesRowValues()) {
      warnOfNoKey((given.columns().isEmpty() ? names.source() : given.columns()).get(0));
    }
    loaderOf(survey).notes().forEach(note -> line.terminal().err().println("note: " + note));
    return new Settled(
        draft.yaml(given.withKey(survey.key()), survey.numbers(), loaderOf(survey)), "");
  }

  /** Refuses what other flags would mend. */
  private void refuseIfMendable(Obstacle obstacle) {
    if (obstacle.cause() == Survey.Cause.FILE) {
      StringBuilder message = new StringBuilder(obstacle.message());
      obstacle
          .remedies()
          .forEach(remedy -> message.append(CsvArguments.apply(remedy, line).offer(remedy.when())));
      throw new CommandRefused(
          message + (obstacle.remedies().isEmpty() ? "" : line.passwordNote()));
    }
    Side side = obstacle.side();
    if (side != null && obstacle.nearestTable() != null) {
      DiffSide place = line.sides().on(side);
      throw line.withSide(side, place.withTable(obstacle.nearestTable()))
          .refuse("the " + side + " has no table " + place.table(), "Did you mean");
    }
    if (side != null && obstacle.cause() == Survey.Cause.WHERE && draft.flags().where != null) {
      Side other = side.other();
      throw line.without("--where")
          .with("--" + other + "-where", String.valueOf(draft.where(other)))
          .refuse(
              "the " + side + " refuses --where: " + obstacle.message(),
              "If only the " + other + " is to be filtered");
    }
  }

  /** The run meets the obstacle again, and reports and records it as any other failure. */
  private Settled failing(Survey survey, ColumnChoices given) {
    Obstacle obstacle = requireNonNull(survey.obstacle());
    refuseIfMendable(obstacle);
    String advice = line.adviceOn(obstacle);
    if (draft.flags().tolerance != null || draft.flags().mode() == Mode.AGGREGATE) {
      // Without the types, the suite would not be the one that was asked for.
      throw new Failure((obstacle.message() + "\n" + advice).strip());
    }
    return new Settled(draft.yaml(given, List.of(), loaderOf(survey)), advice);
  }

  private static LoaderColumns loaderOf(Survey survey) {
    return requireNonNullElse(survey.loader(), LoaderColumns.NONE);
  }

  private void warnOfNoKey(String candidate) {
    String problem = "no primary key is among the compared columns";
    String purpose = "If this column identifies a row";
    DiffLine keyed = line.with("--key", candidate);
    if (draft.flags().tolerance != null) {
      throw keyed.refuse(problem + ", and --tolerance needs a key to pair the rows", purpose);
    }
    line.terminal()
        .warn(
            problem + ", so a changed row counts as missing on both sides" + keyed.offer(purpose));
  }
}
