package dev.tieout.report.html;

import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.messages.StoredSuite;
import dev.tieout.core.messages.SuitePreview;
import dev.tieout.core.plan.Preview;
import dev.tieout.core.suite.Problem;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A suite's text, and what came of the last thing asked of it.
 *
 * @param name null for a new suite
 * @param stored null too if it was deleted meanwhile, or cannot be read
 * @param version of the stored text that this one started from; empty for none
 * @param problems why the text was refused
 */
public record EditorView(
    @Nullable String name,
    @Nullable StoredSuite stored,
    String text,
    String version,
    Map<String, ConnectionPolicy> connections,
    List<Problem> problems,
    @Nullable SuitePreview preview,
    Notice notice)
    implements View {

  /** What has just happened to the text. */
  public record Notice(boolean saved, boolean conflict, @Nullable Suggestion suggestion) {
    public static final Notice NONE = new Notice(false, false, null);
    public static final Notice SAVED = new Notice(true, false, null);
  }

  /** A change that a run offered. Its line is 0 if it could not be put in place. */
  public record Suggestion(String reconciliation, String change, int line, boolean needsReason) {}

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
    return of(null, null, text, "", connections);
  }

  public static EditorView of(
      @Nullable String name,
      @Nullable StoredSuite stored,
      String text,
      String version,
      Map<String, ConnectionPolicy> connections) {
    return new EditorView(name, stored, text, version, connections, List.of(), null, Notice.NONE);
  }

  public EditorView withText(String other) {
    return new EditorView(name, stored, other, version, connections, problems, preview, notice);
  }

  public EditorView with(List<Problem> found) {
    return new EditorView(name, stored, text, version, connections, found, preview, notice);
  }

  public EditorView with(SuitePreview checked) {
    return new EditorView(name, stored, text, version, connections, problems, checked, notice);
  }

  public EditorView with(Notice latest) {
    return new EditorView(name, stored, text, version, connections, problems, preview, latest);
  }

  /** It keeps its own version, so that the second half of a double click replaces nothing. */
  public EditorView inConflictWith(@Nullable StoredSuite newer) {
    return of(name, newer, text, version, connections).with(new Notice(false, true, null));
  }

  public boolean isUnsaved() {
    return stored == null || !text.equals(stored.text());
  }

  public boolean isSound() {
    return problems.isEmpty() && failing() == 0;
  }

  @Override
  public String title() {
    return name == null ? "New suite" : name;
  }

  /** Those with something to show besides an error. */
  public List<Preview> previews() {
    return preview == null
        ? List.of()
        : preview.reconciliations().stream()
            .filter(each -> !each.columns().isEmpty() || !each.warnings().isEmpty())
            .toList();
  }

  public long failing() {
    return preview == null
        ? 0
        : preview.reconciliations().stream().filter(each -> each.error() != null).count();
  }

  public long inexact(Preview table) {
    return table.columns().stream().filter(column -> column.exactFails() != null).count();
  }
}
