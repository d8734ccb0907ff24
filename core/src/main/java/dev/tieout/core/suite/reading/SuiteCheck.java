package dev.tieout.core.suite.reading;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.connection.Connection;
import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.json.Json;
import dev.tieout.core.messages.RunChoices;
import dev.tieout.core.messages.RunLimits;
import dev.tieout.core.suite.ComparisonBlock;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Problem;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Scripts;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.Timetable;
import dev.tieout.core.suite.binding.Binder;
import dev.tieout.core.suite.document.Budget;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Node.Mapping;
import dev.tieout.core.suite.document.Node.Scalar;
import dev.tieout.core.suite.document.Place;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.document.YamlFile;
import dev.tieout.core.suite.edition.Edition;
import dev.tieout.core.suite.names.Inclusion;
import dev.tieout.core.suite.templates.Substitution;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reading of one suite: parse, expand, bind, check, choose. */
final class SuiteCheck {

  /**
   * A suite that passed.
   *
   * @param written the chosen reconciliations, spelled out, for printing
   * @param expansionWarnings the warnings that a check of {@code written} would not give again
   */
  record Checked(Suite suite, WrittenSuite written, List<Problem> expansionWarnings) {}

  /** Under this key, {@code run --server} sends its file's edition with the expanded suite. */
  static final String EDITION = "edition";

  /** A suite that is sent to run once may say when that is. A file would pin every night to it. */
  private static final String NOW = "now";

  private final Path file;
  private SuiteOptions options;
  private final Destination destination;
  private final Map<String, Connection> given = new HashMap<>();
  private final Problems problems = new Problems();
  private final Budget budget = new Budget(problems);
  private @Nullable String keptIn;

  SuiteCheck(Path file, SuiteOptions options, Destination destination) {
    this.file = file;
    this.options = options;
    this.destination = destination;
  }

  /** Checks the suite against these connections, and no others. */
  SuiteCheck given(Map<String, Connection> connections) {
    given.putAll(connections);
    return this;
  }

  /** Makes it the suite itself, and no draft. */
  SuiteCheck keptIn(String fileName) {
    keptIn = fileName;
    return this;
  }

  Checked ofFile() {
    return keptIn(String.valueOf(file.getFileName())).of(YamlFile.read(file, problems), Map.of());
  }

  /** {@code operatorConnections} are all that a suite sent to the API may name. */
  Checked of(YamlFile yaml, Map<String, ConnectionPolicy> operatorConnections) {
    Mapping sent = yaml.parse(problems, budget);
    boolean submitted = destination == Destination.API && keptIn == null;
    Mapping root = submitted ? sent.without(EDITION, NOW) : sent;
    if (submitted && sent.get(NOW).present()) {
      RunChoices choices =
          new Binder(problems, file).bind(RunChoices.class, sent.without(key -> !key.equals(NOW)));
      options = options.with(new RunLabels(choices.now(), options.labels().annotations()));
    }
    Expansion expansion = new Expansion(root, file, options, destination, problems, budget);
    Mapping node = withoutLocalKeys(expansion.expand(), root.get("connections"));
    Path folder = TopLevel.folderOf(file);
    Map<String, Connection> own =
        destination.isServed()
            ? Map.of()
            : ConnectionsFile.bind(
                root.get("connections"), folder, expansion.substitution(), problems);
    WrittenSuite written = new Binder(problems, folder).bind(WrittenSuite.class, node);
    Set<String> chosen =
        Inclusion.choose(
            written.reconciliations().keySet(), options.include(), options.exclude(), problems);
    Map<String, WrittenReconciliation> kept = new LinkedHashMap<>(written.reconciliations());
    kept.keySet().retainAll(chosen);
    Map<String, Connection> connections =
        destination == Destination.RUN
            ? withConnectionsFile(own, root, node, expansion.substitution())
            : own;
    expansion.warnOfUnusedVariables();
    List<Problem> expansionWarnings = warningsOn(kept);
    KnownConnections known =
        new KnownConnections(
            destination == Destination.API
                ? operatorConnections
                : new ConnectionsFile(connections).policies(),
            destination,
            problems);
    Suite suite =
        resolve(
            written,
            node,
            connections,
            known,
            kept,
            () ->
                keptIn == null
                    ? editionIn(sent.get(EDITION))
                    : Wordings.of(
                        root, keptIn, List.copyOf(written.reconciliations().keySet()), chosen));
    return new Checked(suite, written.with(suite.name(), own, kept), expansionWarnings);
  }

  private Suite resolve(
      WrittenSuite written,
      Node node,
      Map<String, Connection> connections,
      KnownConnections known,
      Map<String, WrittenReconciliation> chosen,
      Supplier<@Nullable Edition> edition) {
    String name = written.name() == null ? Names.ofFile(file) : written.name();
    Names.check(name, node.get("name").place(), problems);
    checkWhole(written, node);
    Scripts scripts = written.scripts().resolve(node, Scripts.NONE, known, problems);
    Map<String, List<String>> ofRun =
        Names.annotations(
            Map.of(),
            options.labels().annotations(),
            Scalar.absent(Place.of("--annotation")),
            problems);
    Map<String, List<String>> annotations =
        Names.annotations(ofRun, written.annotations(), node.get("annotations"), problems);
    List<Reconciliation> reconciliations = new ArrayList<>();
    Map<String, Scripts> scriptsByName = new HashMap<>();
    for (Map.Entry<String, WrittenReconciliation> entry : written.reconciliations().entrySet()) {
      String key = entry.getKey();
      WrittenReconciliation one = entry.getValue();
      Node own = node.get("reconciliations").get(key);
      Problems about = problems.aboutReconciliation(key);
      Reconciliation reconciliation =
          new ReconciliationCheck(written, one, own, known, about)
              .resolve(key, annotations, options, () -> warningTexts(key, one, own.place()));
      Scripts around = one.scripts().resolve(own, scripts, known, about);
      Names.check(key, own.place(), problems);
      if (chosen.containsKey(key)) {
        reconciliations.add(reconciliation);
        scriptsByName.put(key, around);
      }
    }
    List<Problem> warnings = warningsOn(chosen);
    problems.refuseIfAny();
    return new Suite(
        name,
        Objects.requireNonNullElse(written.title(), name),
        written.description(),
        written.schedule(),
        connections,
        List.copyOf(reconciliations),
        scripts,
        Map.copyOf(scriptsByName),
        warnings,
        edition.get());
  }

  private @Nullable Edition editionIn(Node sent) {
    try {
      Edition edition = sent.present() ? Json.read(sent.text(), Edition.class) : null;
      if (edition != null) {
        Stream.concat(
                Stream.of(edition.file()),
                requireNonNullElse(edition.names(), List.<String>of()).stream())
            .forEach(name -> RunLimits.checkName(EDITION, requireNonNull(name)));
        requireNonNull(edition.wordings());
      }
      return edition;
    } catch (RuntimeException e) {
      throw problems.fatal(sent.place(), "is written by `tieout run --server`; leave it out");
    }
  }

  private void checkWhole(WrittenSuite written, Node node) {
    if (written.reconciliations().isEmpty()) {
      problems.error(node.get("reconciliations").place(), "needs at least one reconciliation");
    }
    if (written.schedule() != null) {
      Timetable.problemOf(written.schedule())
          .ifPresent(problem -> problems.error(node.get("schedule").get("cron").place(), problem));
    }
    ComparisonBlock comparison = written.comparison();
    if (comparison != null) {
      new ThresholdCheck(problems).comparison(comparison, node.get("comparison"));
      if (written.reconciliations().values().stream()
          .noneMatch(reconciliation -> reconciliation.mode().comparesRowValues())) {
        problems.warn(
            node.get("comparison").place(),
            "is ignored: no reconciliation has mode row_checksum or parity");
      }
    }
  }

  /** Takes out what only the command line acts on, before any file could be looked for. */
  private Mapping withoutLocalKeys(Mapping suite, Node connections) {
    if (!destination.isServed()) {
      return suite;
    }
    if (destination == Destination.API && connections.present()) {
      problems.error(
          connections.place(), "a suite sent to the API may only name the operator's connections");
    } else if (!connections.entries().isEmpty()) {
      problems.warn(connections.place(), "are not sent; the server uses its own of the same names");
    }
    if (!(suite.get("reconciliations") instanceof Mapping all)) {
      return withoutScripts(suite);
    }
    Map<String, Node> stripped = new LinkedHashMap<>(all.entries());
    stripped.replaceAll((name, node) -> withoutScripts(problems.mapping(node)));
    return withoutScripts(suite).with("reconciliations", new Mapping(all.place(), stripped));
  }

  private Mapping withoutScripts(Mapping node) {
    for (String key : WrittenScripts.SQL_KEYS) {
      if (node.get(key).present()) {
        problems.error(node.get(key).place(), "the services run no setup or teardown");
      }
    }
    return node.without(WrittenScripts.SQL_KEYS::contains);
  }

  /** A file that the user names wins over the suite; one that is only found does not. */
  private Map<String, Connection> withConnectionsFile(
      Map<String, Connection> own, Node root, Node suite, Substitution substitution) {
    if (!given.isEmpty()) {
      return Map.copyOf(given);
    }
    Map<String, Connection> all = new LinkedHashMap<>(own);
    if (options.connectionsFile() != null) {
      readConnections(options.connectionsFile(), substitution)
          .forEach(
              (name, connection) -> {
                Connection replaced = all.put(name, connection);
                if (replaced != null && !replaced.equals(connection)) {
                  problems
                      .aboutConnection(name)
                      .warn(
                          root.get("connections").get(name).place(),
                          "is replaced by the connection of the same name in --connections");
                }
              });
    } else if (!namedConnections(suite).allMatch(own::containsKey)) {
      ConnectionsFile.USUAL_NAMES.stream()
          .map(options.workingDirectory()::resolve)
          .filter(Files::exists)
          .findFirst()
          .ifPresent(found -> readConnections(found, substitution).forEach(all::putIfAbsent));
    }
    return Collections.unmodifiableMap(all);
  }

  private Map<String, Connection> readConnections(Path connectionsFile, Substitution substitution) {
    return ConnectionsFile.read(connectionsFile, substitution, problems).connections();
  }

  private static Stream<String> namedConnections(Node suite) {
    Collection<Node> all = suite.get("reconciliations").entries().values();
    return Stream.concat(
        all.stream()
            .flatMap(one -> Stream.of(one.get("source"), one.get("target")))
            .flatMap(side -> side.items().stream())
            .map(side -> side.get("connection").text()),
        Stream.concat(Stream.of(suite), all.stream())
            .flatMap(one -> WrittenScripts.SQL_KEYS.stream().map(one::get))
            .flatMap(scripts -> scripts.entries().keySet().stream()));
  }

  private List<String> warningTexts(String name, WrittenReconciliation written, Place place) {
    List<String> texts =
        warningsOn(Map.of(name, written)).stream().map(Problem::withoutFile).toList();
    budget.spend(texts.stream().mapToLong(String::length).sum(), place);
    return texts;
  }

  /** The warnings on the whole suite, on these reconciliations and on their connections. */
  private List<Problem> warningsOn(Map<String, WrittenReconciliation> reconciliations) {
    Set<Problem> warnings = new LinkedHashSet<>(problems.warnings());
    reconciliations.forEach(
        (name, written) -> {
          warnings.addAll(problems.aboutReconciliation(name).warnings());
          for (Dataset side : written.datasets().toList()) {
            warnings.addAll(problems.aboutConnection(side.connection()).warnings());
          }
        });
    return List.copyOf(Problems.inFileOrder(warnings));
  }
}
