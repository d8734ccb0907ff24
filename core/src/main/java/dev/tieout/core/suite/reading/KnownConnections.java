package dev.tieout.core.suite.reading;

import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.suite.document.Place;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.names.Nearest;
import java.util.Map;
import java.util.function.Predicate;

/** The connections that a suite may name, and what it may ask of each. */
record KnownConnections(
    Map<String, ConnectionPolicy> policies, Destination destination, Problems problems) {

  void use(String name, Place place) {
    if (destination == Destination.PRINT || destination == Destination.SEND) {
      return;
    }
    ConnectionPolicy policy = policies.get(name);
    if (policy == null) {
      if (!problems.hasFailed(place)) {
        problems.error(place, "unknown connection " + Problems.quote(name) + advice(name));
      }
    } else if (policy.disabled()) {
      problems.error(place, "the connection " + Problems.quote(name) + " is disabled");
    } else if (policy.inMemory() && destination == Destination.API) {
      problems.error(
          place,
          "the connection " + Problems.quote(name) + " is :memory:, which services cannot share");
    }
  }

  boolean isFile(String name) {
    ConnectionPolicy policy = policies.get(name);
    return policy != null && policy.file();
  }

  /** Whether it is left to a later check to say what kind of connection this is. */
  boolean isElsewhere(String name) {
    return !policies.containsKey(name)
        && (destination == Destination.PRINT || destination == Destination.SEND);
  }

  void runSql(String name, Place place) {
    require(name, ConnectionPolicy::allowSql, place, "SQL needs allow_sql: true");
  }

  void showValues(String name, Place place) {
    require(name, ConnectionPolicy::allowValues, place, "detailed needs allow_values: true");
  }

  private void require(String name, Predicate<ConnectionPolicy> allowed, Place place, String need) {
    ConnectionPolicy policy = policies.get(name);
    if (destination == Destination.API && policy != null && !allowed.test(policy)) {
      problems.error(place, need + " on the operator's connection " + Problems.quote(name));
    }
  }

  private String advice(String name) {
    String hint = Nearest.hint(name, policies.keySet());
    if (!hint.isEmpty()) {
      return hint;
    }
    return destination == Destination.API
        ? "; the operator has not defined it"
        : "; define it under connections, or in the file given with --connections";
  }
}
