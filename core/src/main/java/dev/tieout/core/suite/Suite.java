package dev.tieout.core.suite;

import dev.tieout.core.connection.Connection;
import dev.tieout.core.suite.edition.Edition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A suite that passed its check, ready to run.
 *
 * @param connections by name; empty in a suite sent to the API
 * @param reconciliations the chosen ones, in the file's order
 * @param scripts what runs once around the whole suite
 * @param warnings every warning of the check, with its place
 * @param edition null for a draft: a suite that no file holds and the services do not keep
 */
public record Suite(
    String name,
    String title,
    @Nullable String description,
    @Nullable Schedule schedule,
    Map<String, Connection> connections,
    List<Reconciliation> reconciliations,
    Scripts scripts,
    Map<String, Scripts> reconciliationScripts,
    List<Problem> warnings,
    @Nullable Edition edition) {

  /** The scripts and database files that a run of the suite opens. */
  public List<Path> files() {
    List<Path> files = new ArrayList<>();
    Stream.concat(Stream.of(scripts), reconciliationScripts.values().stream())
        .flatMap(around -> Stream.concat(around.setup().stream(), around.teardown().stream()))
        .map(Scripts.Script::file)
        .filter(Objects::nonNull)
        .forEach(files::add);
    connections.values().forEach(each -> each.database().localPath().ifPresent(files::add));
    return files;
  }

  /** What runs around one reconciliation, after the suite's own setup. */
  public Scripts scriptsOf(Reconciliation reconciliation) {
    return reconciliationScripts.getOrDefault(reconciliation.name(), Scripts.NONE);
  }
}
