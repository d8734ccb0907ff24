package dev.tieout.cli.diff;

import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.ShellCommand;
import dev.tieout.core.plan.Datasets;
import dev.tieout.core.rules.Namesakes;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.names.Nearest;
import dev.tieout.report.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds the flags of {@code diff} against the sides' columns. A refusal gives the corrected
 * command.
 */
record DiffColumns(Both<List<String>> names, Map<String, String> namesakes, DiffLine line) {
  private static final int MAX_LISTED = 40;

  DiffColumns(Both<List<String>> names, DiffLine line) {
    this(
        names,
        Namesakes.of(names, name -> name).pairs().stream()
            .collect(Collectors.toMap(Both::source, Both::target)),
        line);
  }

  /** Refuses the names that a side lacks, all at once. */
  void checkNames(DiffChoices given) {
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
      throw new DiffChoices(lists.get(0), lists.get(1), lists.get(2), map)
          .in(line)
          .refuse(String.join("\n", problems.stream().distinct().toList()), "Did you mean");
    }
  }

  /** Refuses columns that do not pair up. Without {@code all}, only the named ones must. */
  void checkPairs(DiffChoices given, boolean all) {
    boolean whole = all && given.columns().isEmpty();
    List<String> named =
        Stream.of(given.key(), given.groups(), whole ? names.source() : given.columns())
            .flatMap(List::stream)
            .map(name -> find(Side.SOURCE, name).orElse(name))
            .distinct()
            .toList();
    List<String> lone =
        new ArrayList<>(named.stream().filter(name -> partner(name, given).isEmpty()).toList());
    List<String> free = new ArrayList<>(names.target());
    names.source().forEach(name -> partner(name, given).ifPresent(free::remove));
    boolean sameCount = whole && lone.size() == free.size();
    boolean inOrder = true;
    Map<String, String> map = new LinkedHashMap<>(given.map());
    for (String name : List.copyOf(lone)) {
      Optional<String> alike = alike(name, free);
      if (alike.isPresent()) {
        inOrder &= lone.indexOf(name) == free.indexOf(alike.get());
        map.put(name, alike.get());
        lone.remove(name);
        free.remove(alike.get());
      }
    }
    boolean renamed = map.size() > given.map().size();
    if (sameCount ? inOrder : !whole && !renamed && lone.isEmpty()) {
      return;
    }
    List<String> shared = named.stream().filter(name -> !lone.contains(name)).toList();
    boolean complete = whole && lone.isEmpty() && free.isEmpty();
    DiffChoices corrected =
        new DiffChoices(
            given.key(), complete || !all ? given.columns() : shared, given.groups(), map);
    throw unpaired(corrected, whole && !sameCount, lone, free, shared);
  }

  /** The column of this name, or else the only one that differs from it by letter case. */
  Optional<String> find(Side side, String name) {
    return Nearest.inAnyCase(name, names.on(side));
  }

  /** The target's column that a source's column meets by the map or by its name. */
  Optional<String> partner(String source, DiffChoices choices) {
    Optional<String> mapped =
        choices.map().entrySet().stream()
            .filter(pair -> pair.getKey().equalsIgnoreCase(source))
            .map(Map.Entry::getValue)
            .findFirst();
    return mapped.isPresent()
        ? find(Side.TARGET, mapped.get())
        : Optional.ofNullable(namesakes.get(source))
            .filter(name -> choices.map().values().stream().noneMatch(name::equalsIgnoreCase));
  }

  private CommandRefused unpaired(
      DiffChoices corrected,
      boolean unequal,
      List<String> lone,
      List<String> free,
      List<String> shared) {
    StringBuilder problem = new StringBuilder();
    problem.append(
        unequal
            ? "source has "
                + names.source().size()
                + " columns but target has "
                + names.target().size()
                + " columns"
            : "the columns do not pair up by their names");
    if (!lone.isEmpty()) {
      problem.append("\nOnly in the source: ").append(list(lone));
    }
    if (!free.isEmpty()) {
      problem.append("\nOnly in the target: ").append(list(free));
    }
    Map<String, String> guessed = guessRenames(lone, free);
    List<String> unguessed = lone.stream().filter(name -> !guessed.containsKey(name)).toList();
    if (!unguessed.isEmpty() && !free.isEmpty()) {
      problem
          .append("\nA renamed column is paired with --map ")
          .append(ShellCommand.quote(unguessed.get(0) + "=NAME_IN_TARGET"));
    }
    String offers = "";
    if (!guessed.isEmpty() && !corrected.needsAny(unguessed)) {
      List<String> renames =
          guessed.entrySet().stream()
              .map(pair -> pair.getKey() + " is " + pair.getValue())
              .toList();
      offers += corrected.withPairs(guessed).in(line).offer("If " + list(renames));
    }
    if (!shared.isEmpty() && !corrected.needsAny(lone)) {
      String purpose =
          "To compare only the " + Words.count(shared.size(), "column") + " that both have";
      offers += corrected.in(line).offer(purpose);
    }
    return new CommandRefused(problem + offers + (offers.isEmpty() ? "" : line.passwordNote()));
  }

  /** Names of which one holds the other or is a slip for it, where neither has a second such. */
  private static Map<String, String> guessRenames(List<String> sources, List<String> targets) {
    Map<String, String> renames = new LinkedHashMap<>();
    for (String source : sources) {
      List<String> similar = similar(source, targets);
      if (similar.size() == 1 && similar(similar.get(0), sources).equals(List.of(source))) {
        renames.put(source, similar.get(0));
      }
    }
    return renames;
  }

  private static List<String> similar(String name, List<String> names) {
    String loose = Datasets.loose(name);
    List<String> overlapping =
        names.stream()
            .filter(
                each ->
                    Datasets.loose(each).contains(loose) || loose.contains(Datasets.loose(each)))
            .toList();
    return overlapping.isEmpty() ? Nearest.closeTo(name, names).stream().toList() : overlapping;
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
        .or(() -> alike(name, names.on(side)))
        .or(() -> Nearest.closeTo(name, names.on(side)))
        .orElseThrow(() -> new CommandRefused(problem + "; it has " + list(names.on(side))));
  }

  private static Optional<String> alike(String name, List<String> names) {
    List<String> alike =
        names.stream().filter(each -> Datasets.loose(each).equals(Datasets.loose(name))).toList();
    return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
  }

  static String list(List<String> names) {
    String first = String.join(", ", names.subList(0, Math.min(names.size(), MAX_LISTED)));
    return names.size() > MAX_LISTED
        ? first + " and " + (names.size() - MAX_LISTED) + " more"
        : first;
  }
}
