package dev.tieout.core.suite.reading;

import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.messages.RunChoices;
import dev.tieout.core.messages.RunLimits;
import dev.tieout.core.suite.Problem;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.core.suite.binding.Binder;
import dev.tieout.core.suite.document.Budget;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Place;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.document.YamlFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads the suites that the services keep. Each method throws {@link SuiteRefusedException}. */
public final class StoredSuites {
  /** The members of a request that stand for the command line's flags. */
  private static final Map<String, String> MEMBERS =
      Map.of("--var", "vars", "--include", "include", "--annotation", "annotations");

  private StoredSuites() {}

  public static void checkName(String name) {
    Problems problems = new Problems();
    Names.check(name, Place.of("the suite's name"), problems);
    problems.refuseIfAny();
  }

  /** The text to keep of a body that was sent. */
  public static String textOf(byte[] body) {
    return new YamlFile("suite", body).decode(new Problems());
  }

  /** Reads a run's choices from a request's body, which may be empty, and else from its query. */
  public static RunChoices choicesIn(byte[] body, RunLabels inQuery) {
    RunChoices own = choicesIn(body);
    Map<String, List<String>> annotations = new TreeMap<>(inQuery.annotations());
    annotations.putAll(own.annotations());
    return new RunChoices(
        own.vars(), own.include(), own.now() == null ? inQuery.now() : own.now(), annotations);
  }

  static RunChoices choicesIn(byte[] body) {
    if (textOf(body).isBlank()) {
      return RunChoices.NONE;
    }
    Problems problems = new Problems();
    Node root = new YamlFile("request", body).parse(problems, new Budget(problems));
    RunChoices choices = new Binder(problems, Path.of("")).bind(RunChoices.class, root);
    problems.refuseIfAny();
    return choices;
  }

  /** The suite as it would run now, checked like one that is sent to the API. */
  public static Suite expand(
      String name,
      String text,
      RunChoices choices,
      Map<String, ConnectionPolicy> connections,
      Instant now) {
    Path file = Path.of(name);
    SuiteOptions options =
        new SuiteOptions(
            choices.vars(),
            choices.include(),
            List.of(),
            null,
            null,
            null,
            null,
            file,
            Map.of(),
            now,
            new RunLabels(choices.now(), choices.annotations()));
    YamlFile yaml = new YamlFile("suite", text.getBytes(StandardCharsets.UTF_8));
    try {
      Suite suite =
          new SuiteCheck(file, options, Destination.API).keptIn("").of(yaml, connections).suite();
      RunLimits.check(suite);
      return suite;
    } catch (SuiteRefusedException refused) {
      throw new SuiteRefusedException(
          refused.problems().stream().map(StoredSuites::inRequest).toList());
    }
  }

  private static Problem inRequest(Problem problem) {
    String file = MEMBERS.getOrDefault(problem.file(), problem.file());
    return new Problem(file, problem.line(), problem.field(), problem.message());
  }
}
