package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.Durations;
import dev.tieout.core.suite.binding.Binder;
import dev.tieout.core.suite.document.Budget;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Node.Mapping;
import dev.tieout.core.suite.document.Node.Scalar;
import dev.tieout.core.suite.document.Place;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.templates.Substitution;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Spells a suite out: afterwards it has no variables, defaults, windows or environment, and each
 * reconciliation says everything about itself.
 */
final class Expansion {
  private static final int MAX_RECONCILIATIONS = 20_000;

  private final Mapping root;
  private final SuiteOptions options;
  private final Problems problems;
  private final Budget budget;
  private final Binder binder;
  private final Node environmentNode;
  private final Substitution substitution;

  Expansion(
      Mapping root,
      Path file,
      SuiteOptions options,
      Destination destination,
      Problems problems,
      Budget budget) {
    this.root = destination == Destination.API ? root : TopLevel.withoutAnchorKeys(root);
    this.options = options;
    this.problems = problems;
    this.budget = budget;
    this.binder = new Binder(problems, TopLevel.folderOf(file));
    this.environmentNode = EnvironmentsFile.choose(file, options, problems, budget);
    Map<String, Node> variables = new LinkedHashMap<>();
    addVariables(root.get("variables"), variables, problems);
    addVariables(environmentNode.get("variables"), variables, problems);
    options.variables().forEach((name, value) -> variables.put(name, Scalar.of(flag(name), value)));
    Map<String, String> readable =
        destination == Destination.API ? null : options.processEnvironment();
    this.substitution =
        new Substitution(
            new Substitution.Sources(readable, variables, options.now()), problems, budget);
    if (destination == Destination.API) {
      substitution.applyEnvironment(root);
    }
  }

  Substitution substitution() {
    return substitution;
  }

  /** The suite without its connections, which are bound apart. */
  Mapping expand() {
    if (root.get("synq").present()) {
      problems.warn(root.get("synq").place(), "is ignored: tieout reports to no hosted service");
    }
    Mapping rest =
        TopLevel.withoutAnchorKeys(root)
            .without("connections", "variables", "defaults", "synq", "reconciliations");
    Mapping suite = problems.mapping(substitution.apply(rest));
    Node written = root.get("reconciliations");
    if (written.present()) {
      long inherited = suite.get("comparison").weight() + suite.get("annotations").weight();
      suite = suite.with("reconciliations", reconciliations(written, inherited));
    } else if (root.entries().containsKey("reconciliations")) {
      suite = suite.with("reconciliations", written);
    }
    return suite;
  }

  /** Call once the connections have been read too. */
  void warnOfUnusedVariables() {
    Map<String, Place> overrides = new LinkedHashMap<>();
    environmentNode
        .get("variables")
        .entries()
        .forEach((name, value) -> overrides.put(name, value.place()));
    options.variables().keySet().forEach(name -> overrides.put(name, flag(name)));
    overrides.forEach(
        (name, place) -> {
          if (!substitution.hasUsed(name)) {
            problems.warn(place, "the suite does not use the variable " + Problems.quote(name));
          }
        });
  }

  private Mapping reconciliations(Node written, long inheritedWeight) {
    if (written.entries().size() > MAX_RECONCILIATIONS) {
      throw problems.fatal(written.place(), "has more than the limit of 20,000 reconciliations");
    }
    Mapping defaults = defaults();
    long weight = inheritedWeight + defaults.weight();
    Node moves = substitution.apply(problems.mapping(environmentNode).without("variables"));
    Environment environment = binder.bind(Environment.class, moves);
    Map<String, Node> expanded = new LinkedHashMap<>();
    for (Map.Entry<String, Node> entry : problems.mapping(written).entries().entrySet()) {
      Place place = entry.getValue().place();
      budget.spend(weight, place);
      String name = substitution.apply(Scalar.of(place, entry.getKey())).text();
      Mapping whole = reconciliation(name, defaults, problems.mapping(entry.getValue()));
      if (environmentNode.present()) {
        whole = environment.move(name, "target", environment.move(name, "source", whole));
      }
      if (expanded.put(name, whole) != null) {
        problems.error(place, "duplicate key, once its variables are filled in");
      }
    }
    for (String connection : environment.connections().keySet()) {
      if (expanded.values().stream()
          .flatMap(one -> Stream.of(one.get("source"), one.get("target")))
          .flatMap(side -> side.items().stream())
          .noneMatch(side -> side.get("connection").text().equals(connection))) {
        problems.warn(
            moves.get("connections").get(connection).place(),
            "is ignored: no reconciliation uses this connection");
      }
    }
    for (String dataset : environment.datasets().keySet()) {
      String name = dataset.replaceFirst("\\.(source|target)$", "");
      if (name.equals(dataset) || !expanded.containsKey(name)) {
        problems.warn(
            moves.get("datasets").get(dataset).place(),
            "is ignored: it is not NAME.source or NAME.target of a reconciliation of this suite");
      }
    }
    return new Mapping(written.place(), expanded);
  }

  private Mapping reconciliation(String name, Mapping defaults, Mapping own) {
    Problems about = problems.aboutReconciliation(name);
    Node window = own.get("window").present() ? own.get("window") : defaults.get("window");
    Instant start = null;
    if (window.present()) {
      Node whole =
          substitution.apply(
              Defaults.merge(problems.mapping(defaults.get("window")), problems.mapping(window)));
      start = binder.bind(Window.class, whole).start(options.now(), whole.get("lookback").text());
    }
    Substitution within = substitution.within(about, start);
    Mapping merged =
        Defaults.apply(
            problems.mapping(within.apply(defaults.without("window"))),
            problems.mapping(within.apply(own.without("window"))),
            about);
    if (window.present() && !within.hasUsedWindow()) {
      about.warn(
          window.place(), "filters nothing: it only sets {{ window_start }}, which is not used");
    }
    return merged;
  }

  private Mapping defaults() {
    Mapping defaults = problems.mapping(root.get("defaults"));
    Duration timeout = options.queryTimeout();
    if (timeout == null) {
      return defaults;
    }
    Place place = Place.of("--timeout");
    Node block =
        new Mapping(place, Map.of("query_timeout", Scalar.of(place, Durations.format(timeout))));
    return Defaults.merge(new Mapping(place, Map.of("error_handling", block)), defaults);
  }

  private static void addVariables(Node node, Map<String, Node> variables, Problems problems) {
    for (Map.Entry<String, Node> variable : problems.mapping(node).entries().entrySet()) {
      if (!(variable.getValue() instanceof Scalar)) {
        problems.error(
            variable.getValue().place(), "must be text; write a list of columns as \"a, b\"");
      }
      variables.put(variable.getKey(), variable.getValue());
    }
  }

  private static Place flag(String variable) {
    return Place.of("--var").child(variable);
  }
}
