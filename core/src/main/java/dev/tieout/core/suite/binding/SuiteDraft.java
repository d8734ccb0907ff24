package dev.tieout.core.suite.binding;

import dev.tieout.core.side.Both;
import dev.tieout.core.suite.AggregateThresholds;
import dev.tieout.core.suite.ComparisonBlock;
import dev.tieout.core.suite.Measure;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Reporting;
import dev.tieout.core.suite.Structure;
import dev.tieout.core.suite.keys.Key;
import dev.tieout.core.suite.templates.Substitution;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys of a suite that tieout itself writes. It holds no connection. */
public record SuiteDraft(
    @Key("") @Nullable String name,
    @Key("") @Nullable ComparisonBlock comparison,
    @Key("") @Nullable Entry defaults,
    @Key("") Map<String, Entry> reconciliations) {
  private static final int MAX_NAME_LENGTH = 200;

  /** A reconciliation, or the defaults of all. */
  public record Entry(
      @Key("") Rows source,
      @Key("") Rows target,
      @Key("") List<String> keyColumns,
      @Key("") Map<String, String> columnMapping,
      @Key(value = "", inline = true) @Nullable Method method) {}

  /** A dataset. */
  public record Rows(
      @Key("") @Nullable String connection,
      @Key("") @Nullable String schema,
      @Key("") @Nullable String table,
      @Key("") @Nullable String where,
      @Key("") List<String> columns,
      @Key("") List<String> excludeColumns) {}

  /** What is compared, and what is shown of it. */
  public record Method(
      @Key("") Mode mode,
      @Key("") List<String> partitionColumns,
      @Key("") @Nullable Totals aggregate,
      @Key("") Structure.@Nullable Choices structure,
      @Key("") @Nullable ComparisonBlock comparison,
      @Key("") @Nullable Disclosure reporting) {}

  /** An {@code aggregate} block. */
  public record Totals(
      @Key("") List<Total> measures,
      @Key("") List<String> groupColumns,
      @Key("") @Nullable AggregateThresholds thresholds) {}

  /** A measure. */
  public record Total(@Key("") String column, @Key("") Measure.Function function) {}

  /** A {@code reporting} block. */
  public record Disclosure(@Key("") Reporting.Level level, @Key("") boolean consentAcknowledged) {}

  /** The comparison of two schemas' structure. An empty schema is the connection's own. */
  public static Entry structure(
      Both<String> connections, Both<String> schemas, Structure.Choices choices) {
    Both<Rows> sides =
        Both.from(
            side ->
                new Rows(
                    connections.on(side),
                    schemas.on(side).isEmpty() ? null : schemas.on(side),
                    null,
                    null,
                    List.of(),
                    List.of()));
    return new Entry(
        sides.source(),
        sides.target(),
        List.of(),
        Map.of(),
        new Method(
            Mode.STRUCTURE,
            List.of(),
            null,
            choices.equals(Structure.Choices.NONE) ? null : choices,
            null,
            null));
  }

  /** The suite as YAML, in which no name is taken for a template. */
  public String yaml() {
    Set<@Nullable String> templates = new HashSet<>();
    for (Entry entry : reconciliations.values()) {
      templates.add(entry.source().where());
      templates.add(entry.target().where());
    }
    return YamlPrinter.print(
        this, text -> templates.contains(text) ? text : Substitution.escape(text));
  }

  /** The nearest that the rules for the names of suites and reconciliations allow. */
  public static String validName(String text) {
    String name =
        text.replaceAll("[^\\w-]+", "_").replaceFirst("^[_-]+", "").replaceFirst("_$", "");
    return name.isEmpty() ? "table" : name.substring(0, Math.min(name.length(), MAX_NAME_LENGTH));
  }
}
