package dev.tieout.core.suite.binding;

import dev.tieout.core.suite.Connection;
import dev.tieout.core.suite.Database;
import dev.tieout.core.suite.Threshold;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Node.Mapping;
import dev.tieout.core.suite.document.Problems;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Refuses the keys that a mapping may not hold, and says what was probably meant. */
final class UnknownKeys {
  private static final Set<String> OTHER_ENGINES =
      Set.of(
          "snowflake",
          "clickhouse",
          "trino",
          "bigquery",
          "redshift",
          "databricks",
          "mssql",
          "oracle",
          "athena",
          "fabric");

  private UnknownKeys() {}

  static void refuse(Class<?> record, Mapping mapping, Problems problems) {
    List<String> known = Field.keysOf(record);
    mapping
        .entries()
        .forEach(
            (key, value) -> {
              if (!known.contains(key)) {
                misplaced(record, key, value)
                    .ifPresent(reason -> problems.error(value.place(), reason));
              }
            });
    refuse(known, mapping, problems);
  }

  static void refuse(List<String> known, Mapping mapping, Problems problems) {
    mapping
        .entries()
        .forEach(
            (key, value) -> {
              if (known.contains(key) || problems.hasFailed(value.place())) {
                return;
              }
              if (known.contains("password") && !value.present()) {
                // In {password: ab,cd} the key "cd" is the rest of the password.
                problems.error(
                    mapping.place(),
                    "holds an unknown key without a value; a password with a comma needs quotes");
                return;
              }
              String nearest = Nearest.among(key, known).orElseThrow();
              if (Nearest.close(key, nearest)) {
                problems.error(value.place(), "unknown key; did you mean \"" + nearest + "\"?");
                if (!mapping.entries().containsKey(nearest)) {
                  problems.explained(mapping.get(nearest).place());
                }
              } else {
                problems.error(
                    value.place(), "unknown key; the nearest known one is \"" + nearest + "\"");
              }
            });
  }

  /** The reason, for a key that is no typing mistake. */
  private static Optional<String> misplaced(Class<?> record, String key, Node value) {
    if (record == Connection.class && OTHER_ENGINES.contains(key)) {
      return Optional.of(
          "tieout has no " + key + " block; reach it through jdbc: {url, username, password}");
    } else if (record == Database.DuckDb.class && key.startsWith("motherduck_")) {
      return Optional.of("MotherDuck is not supported; name a local DuckDB file");
    } else if (key.matches("keys?|primary_keys?|key_columns?")) {
      return Optional.of("unknown key here; the key goes in key_columns, beside source and target");
    } else if (record == Threshold.class
        && value.present()
        && (key.equals("per_column") || key.equals("per_measure"))) {
      return Optional.of("is not allowed here; it belongs in aggregate.thresholds");
    }
    return Optional.empty();
  }
}
