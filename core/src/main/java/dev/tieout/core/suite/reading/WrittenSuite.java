package dev.tieout.core.suite.reading;

import dev.tieout.core.connection.Connection;
import dev.tieout.core.suite.ComparisonBlock;
import dev.tieout.core.suite.Schedule;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.keys.Key;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The top level of a suite file, as it is written. */
record WrittenSuite(
    @Key("Letters, digits, _ and -. The file's name by default.") @Nullable String name,
    @Key("A name for people.") @Nullable String title,
    @Key("What the suite is for.") @Nullable String description,
    @Key("When the services run the suite, once it is stored.") @Nullable Schedule schedule,
    @Key("Databases by name.") Map<String, Connection> connections,
    @Key("Values for {{ name }} templates; --var replaces them.") Map<String, Node> variables,
    @Key("Refuse SQL that reads the database's clock, instead of warning.")
        boolean strictTimeReferences,
    @Key("Comparison settings for every reconciliation.") @Nullable ComparisonBlock comparison,
    @Key(
            value = "Labels for every reconciliation.",
            pairs = {"name", "values"})
        Map<String, List<String>> annotations,
    @Key(value = "SQL around the whole suite.", inline = true) WrittenScripts scripts,
    @Key("Keys that every reconciliation starts from.") @Nullable WrittenReconciliation defaults,
    @Key(value = "Comparisons by name.", required = true)
        Map<String, WrittenReconciliation> reconciliations,
    @Key("Ignored: tieout reports to no hosted service.") @Nullable Node synq) {

  /** The suite with these parts filled in. */
  WrittenSuite with(
      String ownName,
      Map<String, Connection> ownConnections,
      Map<String, WrittenReconciliation> chosen) {
    return new WrittenSuite(
        ownName,
        title,
        description,
        schedule,
        ownConnections,
        variables,
        strictTimeReferences,
        comparison,
        annotations,
        scripts,
        defaults,
        chosen,
        synq);
  }
}
