package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.Key;
import dev.tieout.core.suite.binding.Binder;
import dev.tieout.core.suite.binding.Nearest;
import dev.tieout.core.suite.document.Budget;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Node.Mapping;
import dev.tieout.core.suite.document.Node.Scalar;
import dev.tieout.core.suite.document.Place;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.document.YamlFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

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
    new Binder(problems, Documents.folderOf(file))
        .bind(EnvironmentsFile.class, Documents.withoutAnchorKeys(root));
    Node all = root.get("environments");
    if (!all.entries().containsKey(name)) {
      throw problems.fatal(
          all.place(),
          "has no environment "
              + Problems.quote(name)
              + Nearest.hint(name, all.entries().keySet()));
    }
    return all.get(name);
  }

  private static Path find(Path suite, Problems problems) {
    String name = String.valueOf(suite.getFileName());
    List<String> candidates =
        List.of(
            name + ".env.yaml",
            name.replaceFirst("\\.\\w+$", "") + ".env.yaml",
            "environments.yaml");
    return candidates.stream()
        .map(suite::resolveSibling)
        .filter(Files::exists)
        .findFirst()
        .orElseThrow(
            () ->
                problems.fatal(
                    Place.of("-e"),
                    "no environments file; give --env-file, or put one of these beside the suite: "
                        + String.join(", ", candidates)));
  }
}
