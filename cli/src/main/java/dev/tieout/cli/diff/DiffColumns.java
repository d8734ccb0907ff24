package dev.tieout.cli.diff;

import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.core.schema.ColumnChoices;
import dev.tieout.core.schema.Resemblance;
import dev.tieout.core.schema.Unpaired;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.names.Nearest;
import dev.tieout.report.NextStep;
import dev.tieout.report.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Holds the flags of {@code diff} against the sides' columns. A refusal gives the corrected
 * command.
 */
record DiffColumns(Both<List<String>> names, DiffLine line) {

  /** Without {@code all}, only the columns that the flags name must pair up. */
  void check(ColumnChoices given, boolean all) {
    checkNames(given);
    Optional<Unpaired> unpaired = Unpaired.among(names, given, all);
    if (unpaired.isPresent()) {
      throw refusal(unpaired.get());
    }
  }

  /** Refuses the names that a side lacks, all at once. */
  private void checkNames(ColumnChoices given) {
    List<String> problems = new ArrayList<>();
    Map<String, String> map = new LinkedHashMap<>();
    given
        .map()
        .forEach(
            (from, to) -> {
              if (find(Side.SOURCE, from).isEmpty()
                  && find(Side.SOURCE, to).isPresent()
                  && find(Side.TARGET, from).isPresent()) {
                problems.add(
                    "--map takes the source's name first, and " + from + " is the target's");
                map.put(to, from);
              } else {
                map.put(
                    meant(Side.SOURCE, from, Map.of(), problems),
                    meant(Side.TARGET, to, Map.of(), problems));
              }
            });
    List<List<String>> lists =
        Stream.of(given.key(), given.columns(), given.groups())
            .map(
                list -> list.stream().map(name -> meant(Side.SOURCE, name, map, problems)).toList())
            .toList();
    if (!problems.isEmpty()) {
      throw line.with(new ColumnChoices(lists.get(0), lists.get(1), lists.get(2), map))
          .refuse(String.join("\n", problems.stream().distinct().toList()), "Did you mean");
    }
  }

  /** The refusal that offers likely renames, and the columns that both sides have. */
  private CommandRefused refusal(Unpaired unpaired) {
    List<String> lone = unpaired.alone().source();
    ColumnChoices corrected = unpaired.corrected();
    StringBuilder problem =
        new StringBuilder(
            unpaired.unequal()
                ? "source has %s columns but target has %s columns"
                    .formatted(names.source().size(), names.target().size())
                : "the columns do not pair up by their names");
    for (Side side : Side.values()) {
      if (!unpaired.alone().on(side).isEmpty()) {
        problem.append("\nOnly in the " + side + ": " + Nearest.listed(unpaired.alone().on(side)));
      }
    }
    Map<String, String> guessed = Resemblance.renames(unpaired.alone());
    List<String> unguessed = lone.stream().filter(name -> !guessed.containsKey(name)).toList();
    if (!unguessed.isEmpty() && !unpaired.alone().target().isEmpty()) {
      problem
          .append("\nA renamed column is paired with --map ")
          .append(NextStep.quote(unguessed.get(0) + "=NAME_IN_TARGET"));
    }
    String offers = "";
    if (!guessed.isEmpty() && !corrected.needsAny(unguessed)) {
      List<String> renames =
          guessed.entrySet().stream()
              .map(pair -> pair.getKey() + " is " + pair.getValue())
              .toList();
      offers += line.with(corrected.withPairs(guessed)).offer("If " + Nearest.listed(renames));
    }
    int shared = unpaired.shared().size();
    if (shared > 0 && !corrected.needsAny(lone)) {
      String purpose = "To compare only the " + Words.count(shared, "column") + " that both have";
      offers += line.with(corrected).offer(purpose);
    }
    return new CommandRefused(problem + offers + (offers.isEmpty() ? "" : line.passwordNote()));
  }

  /** The name itself where the side has it, and else the likeliest; with none, it is refused. */
  private String meant(Side side, String name, Map<String, String> map, List<String> problems) {
    if (find(side, name).isPresent()) {
      return name;
    }
    String problem = "the " + side + " has no column " + name;
    problems.add(problem);
    return map.entrySet().stream()
        .filter(pair -> pair.getValue().equalsIgnoreCase(name))
        .map(Map.Entry::getKey)
        .findFirst()
        .or(() -> Resemblance.alike(name, names.on(side)))
        .or(() -> Nearest.closeTo(name, names.on(side)))
        .orElseThrow(
            () -> new CommandRefused(problem + "; it has " + Nearest.listed(names.on(side))));
  }

  private Optional<String> find(Side side, String name) {
    return Nearest.inAnyCase(name, names.on(side));
  }
}
