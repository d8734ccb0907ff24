package dev.tieout.cli.diff;

import dev.tieout.cli.results.LedgerArguments;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.ShellCommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.repair.Mismatch;
import dev.tieout.core.schema.ColumnChoices;
import dev.tieout.core.schema.Survey;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.engines.ConnectionUrl;
import dev.tieout.report.Brief;
import dev.tieout.report.Cause;
import dev.tieout.report.NextStep;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * A {@code diff} command without its passwords, to correct and to print.
 *
 * @param flags the values of each, by its longest name; none for a switch
 */
record DiffLine(Terminal terminal, Both<DiffSide> sides, Map<String, List<String>> flags) {

  static DiffLine of(Terminal terminal, Both<DiffSide> sides, ParseResult parsed) {
    Map<String, List<String>> flags = new LinkedHashMap<>();
    for (OptionSpec option : parsed.matchedOptions()) {
      boolean takesValue = option.arity().min() > 0;
      flags.put(option.longestName(), takesValue ? option.originalStringValues() : List.of());
    }
    return new DiffLine(terminal, sides, flags);
  }

  DiffLine with(String flag, String... values) {
    Map<String, List<String>> changed = new LinkedHashMap<>(flags);
    changed.put(flag, List.of(values));
    return new DiffLine(terminal, sides, changed);
  }

  DiffLine with(ColumnChoices choices) {
    List<String> pairs =
        choices.map().entrySet().stream()
            .map(pair -> pair.getKey() + "=" + pair.getValue())
            .toList();
    return withList("--key", choices.key())
        .withList("--columns", choices.columns())
        .withList("--group-by", choices.groups())
        .withList("--map", pairs);
  }

  /** With these names as the flag's list, and without the flag if there are none. */
  private DiffLine withList(String flag, List<String> names) {
    if (names.isEmpty()) {
      return without(flag);
    }
    boolean commas = names.stream().anyMatch(name -> name.contains(","));
    return commas ? with(flag, names.toArray(String[]::new)) : with(flag, String.join(",", names));
  }

  DiffLine without(String flag) {
    Map<String, List<String>> changed = new LinkedHashMap<>(flags);
    changed.remove(flag);
    return new DiffLine(terminal, sides, changed);
  }

  DiffLine withSide(Side side, DiffSide other) {
    return new DiffLine(terminal, Both.from(each -> each == side ? other : sides.on(each)), flags);
  }

  /** The commands that accept lost digits, and the causes that the run found. */
  List<NextStep> looserAfter(RunReport run) {
    List<String> settings =
        Cause.among(Brief.worstFirst(run)).stream()
            .flatMap(cause -> cause.keys().stream())
            .toList();
    DiffLine looser = this;
    for (String setting : settings) {
      String[] parts = setting.split(": ", 2);
      String flag = TextArguments.flagFor(parts[0]);
      // The cause with the most rows comes first, and a flag has one value.
      if (Objects.equals(looser.flags.get(flag), flags.get(flag))) {
        looser =
            parts[1].equals("true")
                ? looser.with(flag)
                : looser.with(flag, parts[1].replace("\"", ""));
      }
    }
    List<NextStep> steps = new ArrayList<>();
    if (!looser.equals(this)) {
      steps.add(new NextStep("If the explained differences do not count", looser.toString()));
    }
    if (run.reconciliations().stream()
        .flatMap(report -> report.rows().columnDifferences().stream())
        .anyMatch(column -> column.lostDigits() > 0)) {
      steps.add(
          new NextStep(
              "If the lost digits do not count", with(TextArguments.ALLOW_LOST_DIGITS).toString()));
    }
    return steps;
  }

  /**
   * No record holds a connection, so a run whose sides were URLs is repaired from a saved suite.
   */
  List<NextStep> repairAfter(RunReport run, LedgerArguments ledger) {
    if (run.origin() != null || run.reconciliations().stream().noneMatch(Mismatch::isRepairable)) {
      return List.of();
    }
    ShellCommand repair =
        new ShellCommand(terminal)
            .add("repair", "latest")
            .add(Mismatch.choosing(run.reconciliations()))
            .add(ledger.words());
    return List.of(
        new NextStep(
            "To mend the target, first keep the suite",
            with("--save", run.runId() + ".yaml").toString()),
        new NextStep("Then, for the SQL", repair.toString()));
  }

  /** The refusal that offers this command. */
  CommandRefused refuse(String problem, String purpose) {
    return new CommandRefused(problem + offer(purpose) + passwordNote());
  }

  String offer(String purpose) {
    return "\n" + purpose + ":\n  " + this;
  }

  /** What to try against a certificate or a password that keeps a side out of reach; or nothing. */
  String adviceOn(Survey.Obstacle obstacle) {
    Side side = obstacle.side();
    if (side == null || !ConnectionUrl.isUrl(sides.on(side).shown())) {
      return "";
    }
    DiffSide place = sides.on(side);
    if (obstacle.cause() == Survey.Cause.CERTIFICATE && !place.shown().matches("(?is)jdbc:.*")) {
      return "the "
          + side
          + "'s certificate could not be verified"
          + withSide(side, place.withParameter("allow_insecure=true"))
              .offer("If you trust the network")
          + passwordNote();
    }
    return obstacle.cause() == Survey.Cause.PASSWORD
        ? "the "
            + side
            + "'s password goes in "
            + DiffSide.passwordVariable(side)
            + ", or in its URL"
        : "";
  }

  String passwordNote() {
    List<String> variables = new ArrayList<>();
    for (Side side : Side.values()) {
      if (sides.on(side).hidesSecret()) {
        variables.add(DiffSide.passwordVariable(side));
      }
    }
    return variables.isEmpty()
        ? ""
        : "\nPasswords are not shown: put them back, or in "
            + String.join(" and ", variables)
            + ".";
  }

  @Override
  public String toString() {
    ShellCommand command = new ShellCommand(terminal).add("diff");
    command.add(sides.source().words()).add(sides.target().words());
    flags.forEach(
        (flag, values) -> {
          if (values.isEmpty()) {
            command.add(flag);
          }
          values.forEach(
              value ->
                  command.add(
                      value.startsWith("-") ? List.of(flag + "=" + value) : List.of(flag, value)));
        });
    return command.toString();
  }
}
