package dev.tieout.core.suite.reading;

import static java.util.stream.Collectors.joining;

import dev.tieout.core.suite.binding.Binder;
import dev.tieout.core.suite.document.Budget;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Node.Mapping;
import dev.tieout.core.suite.document.Node.Scalar;
import dev.tieout.core.suite.document.Place;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.document.YamlFile;
import dev.tieout.core.suite.keys.Key;
import dev.tieout.core.suite.names.Nearest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The file that {@code -e} chooses from. */
record EnvironmentsFile(
    @Key(value = "Environments by name.", required = true) Map<String, Environment> environments) {

  /** The chosen environment before substitution; an absent node where none is chosen. */
  static Node choose(Path suite, SuiteOptions options, Problems problems, Budget budget) {
    String name = options.environment();
    if (name == null) {
      if (options.environmentFile() != null) {
        problems.error(Place.of("--env-file"), "needs -e, to say which environment to use");
      }
      return Scalar.absent(Place.of("-e"));
    }
    Path file =
        options.environmentFile() == null ? find(suite, problems) : options.environmentFile();
    Mapping root = YamlFile.read(file, problems).parse(problems, budget);
    new Binder(problems, TopLevel.folderOf(file))
        .bind(EnvironmentsFile.class, TopLevel.withoutAnchorKeys(root));
    Node all = root.get("environments");
    if (!all.entries().containsKey(name)) {
      String hint = Nearest.hint(name, all.entries().keySet());
      throw problems.fatal(
          all.place(),
          "has no environment "
              + Problems.quote(name)
              + (hint.isEmpty() ? "; it has " + String.join(", ", all.entries().keySet()) : hint));
    }
    return all.get(name);
  }

  /** Where the file is looked for, in order. */
  static List<Path> candidates(Path suite) {
    String name = String.valueOf(suite.getFileName());
    return Stream.of(
            name + ".env.yaml",
            name.replaceFirst("\\.\\w+$", "") + ".env.yaml",
            "environments.yaml")
        .map(suite::resolveSibling)
        .toList();
  }

  private static Path find(Path suite, Problems problems) {
    return candidates(suite).stream()
        .filter(Files::exists)
        .findFirst()
        .orElseThrow(
            () ->
                problems.fatal(
                    Place.of("-e"),
                    "no environments file; give --env-file, or put one of these beside the suite: "
                        + candidates(suite).stream()
                            .map(file -> String.valueOf(file.getFileName()))
                            .collect(joining(", "))));
  }
}
