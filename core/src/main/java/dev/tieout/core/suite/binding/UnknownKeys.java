package dev.tieout.core.suite.binding;

import dev.tieout.core.connection.Database;
import dev.tieout.core.suite.Threshold;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Node.Mapping;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.names.Nearest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Refuses the keys that a mapping may not hold, and says what was probably meant. */
final class UnknownKeys {
  /** What engine blocks hold for tools that catalogue a warehouse, or for other drivers. */
  private static final Set<String> UNUSED_IN_BLOCKS =
      Set.of(
          "account_usage_db",
          "application_client_id",
          "fetch_table_comments",
          "fetch_table_tags",
          "freshness_from_query_logs",
          "no_materialized_views",
          "no_show_create_table",
          "no_show_create_view",
          "refresh_table_metrics",
          "refresh_table_metrics_use_scan",
          "scope",
          "tenant_id",
          "use_diagnostics_pack",
          "use_get_ddl",
          "use_iceberg_metrics_scan",
          "use_show_create_table",
          "use_show_create_view");

  private UnknownKeys() {}

  static void refuse(Class<?> record, Mapping mapping, Problems problems) {
    List<String> known = new ArrayList<>(Field.keysOf(record));
    mapping
        .entries()
        .forEach(
            (key, value) -> {
              if (Database.class.isAssignableFrom(record) && UNUSED_IN_BLOCKS.contains(key)) {
                problems.warn(value.place(), "is ignored: no comparison needs it");
                known.add(key);
              } else if (!known.contains(key)) {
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
              if (known.contains("params") && !value.present()) {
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
    Optional<String> ofEngine =
        Database.class.isAssignableFrom(record)
            ? Optional.ofNullable(BlockRegistry.installed().get(Field.blockName(record)))
                .flatMap(type -> type.whyRefused(key))
            : Optional.empty();
    if (ofEngine.isPresent()) {
      return ofEngine;
    } else if (key.equals("notify")) {
      return Optional.of(
          "is not allowed here; it belongs at the top of the operator's connections file");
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
