package dev.tieout.report.html;

import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.messages.StoredSuite;
import dev.tieout.core.messages.SuitePreview;
import dev.tieout.core.plan.Preview;
import dev.tieout.core.suite.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A suite's text, and what came of the last thing asked of it.
 *
 * @param stored null for a suite that has not been saved
 * @param problems why the text was refused
 */
public record EditorView(
    @Nullable StoredSuite stored,
    String text,
    Map<String, ConnectionPolicy> connections,
    List<Problem> problems,
    @Nullable SuitePreview preview,
    boolean justSaved)
    implements View {

  private static final String STARTER =
      """
      name: nightly

      # Once saved, it runs at 02:00 each night.
      schedule: {cron: "0 2 * * *", time_zone: UTC}

      reconciliations:
        orders:
          source: {connection: %s, table: orders}
          target: {connection: %s, table: orders}
          key_columns: [id]
      """;

  public EditorView {
    connections = new TreeMap<>(connections);
  }

  /** A first suite to change, on connections that exist. */
  public static EditorView starter(Map<String, ConnectionPolicy> connections) {
    List<String> names = connections.keySet().stream().sorted().toList();
    String text =
        names.isEmpty()
            ? STARTER.formatted("source", "target")
            : STARTER.formatted(names.get(0), names.get(Math.min(1, names.size() - 1)));
    return new EditorView(null, text, connections, List.of(), null, false);
  }

  @Override
  public String title() {
    return stored == null ? "New suite" : stored.name();
  }

  /** Those that would fail come first. */
  public List<Preview> previews() {
    return preview == null
        ? List.of()
        : preview.reconciliations().stream()
            .sorted(Comparator.comparing(each -> each.error() == null))
            .toList();
  }

  public long failing() {
    return previews().stream().filter(each -> each.error() != null).count();
  }

  public long inexact(Preview table) {
    return table.columns().stream().filter(column -> column.exactFails() != null).count();
  }
}
