package dev.tieout.core.standing;

import static java.util.Objects.requireNonNullElse;
import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.edition.Aspect;
import dev.tieout.core.suite.names.Nearest;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.SideReport;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * What one check looked at, as far as that decides whether it covers another.
 *
 * @param columns each compared column, with its partner in the target where the suite maps it
 * @param totals the mode, measures and groups of a check that compares no row's values; else none
 * @param leniency a digest of each setting that lets a difference pass
 */
public record Reach(
    Both<Target> sides,
    Filter filter,
    List<String> columns,
    List<String> totals,
    List<String> leniency) {
  private static final Pattern LITERAL = Pattern.compile("'[^']*+'|\\d++");
  private static final String STRICT = "lost_digits: mismatched";

  /** Where one side read. The address and the resolved tables are unknown without a plan. */
  public record Target(
      String connection, @Nullable String table, @Nullable String address, List<String> resolved) {
    boolean hasTablesOf(Target other) {
      boolean known = !resolved.isEmpty() && !other.resolved.isEmpty();
      return known ? resolved.equals(other.resolved) : Objects.equals(table, other.table);
    }

    boolean isWrittenAs(Target other) {
      return connection.equals(other.connection) && Objects.equals(table, other.table);
    }

    String tables() {
      return resolved.isEmpty()
          ? requireNonNullElse(table, "a query")
          : String.join(", ", resolved);
    }
  }

  /**
   * Which rows were read. A digest is empty where there is nothing to digest.
   *
   * @param sql a digest of both sides' {@code query}, {@code where} and {@code as_of}
   * @param shape the same without the literals, which is where variables usually stand
   * @param cutoff a digest of its settings
   * @param watermark null where the reporting level hides it
   * @param falling whether the cutoff keeps the rows above its watermark
   */
  public record Filter(
      String sql,
      String shape,
      String cutoff,
      @Nullable String watermark,
      boolean falling,
      boolean rowPolicy) {
    boolean keepsAllOf(Filter other) {
      return (sql.isEmpty() || sql.equals(other.sql))
          && (cutoff.isEmpty() || (cutoff.equals(other.cutoff) && !fellBehind(other)))
          && (!rowPolicy || other.rowPolicy);
    }

    /** A target that lost its newest rows would take the watermark back past them. */
    private boolean fellBehind(Filter other) {
      if (watermark == null || other.watermark == null) {
        return false;
      }
      int order =
          NumberUtils.isParsable(watermark) && NumberUtils.isParsable(other.watermark)
              ? new BigDecimal(watermark).compareTo(new BigDecimal(other.watermark))
              : watermark.compareTo(other.watermark);
      return falling ? order > 0 : order < 0;
    }
  }

  static Reach of(Settings settings, ReconciliationReport report) {
    return new Reach(
        new Both<>(targetOf(report.source()), targetOf(report.target())),
        filterOf(settings, report),
        columnsOf(settings, report),
        totalsOf(settings, report),
        leniencyOf(settings));
  }

  /** In words, each way in which this sees less than an earlier check did. */
  Map<Aspect, String> gaps(Reach earlier) {
    Map<Aspect, String> gaps = new EnumMap<>(Aspect.class);
    for (Side side : Side.values()) {
      Target now = sides.on(side);
      Target then = earlier.sides.on(side);
      if (!Objects.equals(now.address, then.address)) {
        gaps.put(
            Aspect.TABLES,
            "the %s is in %s, and was in %s".formatted(side, now.address, then.address));
      } else if (!now.hasTablesOf(then)) {
        gaps.put(
            Aspect.TABLES, "the %s is %s, and was %s".formatted(side, now.tables(), then.tables()));
      }
    }
    if (!filter.keepsAllOf(earlier.filter)) {
      gaps.put(Aspect.ROWS, "its filter, query or cutoff keeps other rows");
    }
    List<String> dropped =
        earlier.columns.stream().filter(Predicate.not(new HashSet<>(columns)::contains)).toList();
    if (!totals.isEmpty() && (earlier.totals.isEmpty() || !totals.containsAll(earlier.totals))) {
      gaps.put(
          Aspect.COLUMNS,
          earlier.totals.isEmpty()
              ? "it compares only counts or totals"
              : "it compares other totals");
    } else if (!dropped.isEmpty()) {
      gaps.put(Aspect.COLUMNS, "it no longer compares " + Nearest.listed(dropped));
    }
    if (leniency.size() > earlier.leniency.size()
        || !new HashSet<>(earlier.leniency).containsAll(leniency)) {
      gaps.put(Aspect.LENIENCY, "it has other tolerances, comparison settings or accepted rows");
    }
    return gaps;
  }

  boolean hasTablesWrittenAs(Reach other) {
    return sides.source().isWrittenAs(other.sides.source())
        && sides.target().isWrittenAs(other.sides.target());
  }

  /** For entries that hold no wording: what differs, less what variables or operators change. */
  Set<Aspect> likelyEditsSince(Reach earlier) {
    Set<Aspect> edits = new HashSet<>(gaps(earlier).keySet());
    if (hasTablesWrittenAs(earlier) && filter.shape.equals(earlier.filter.shape)) {
      edits.remove(Aspect.TABLES);
    }
    if (filter.shape.equals(earlier.filter.shape) && filter.cutoff.equals(earlier.filter.cutoff)) {
      edits.remove(Aspect.ROWS);
    }
    return edits;
  }

  private static Target targetOf(SideReport side) {
    return new Target(
        side.connection(),
        side.table(),
        side.address(),
        side.schema() == null ? side.tables() : List.of(side.subject()));
  }

  private static Filter filterOf(Settings settings, ReconciliationReport report) {
    String sql =
        text(
            settings.under(
                "source.query",
                "source.where",
                "source.as_of",
                "target.query",
                "target.where",
                "target.as_of",
                "structure.include_tables"));
    String cutoff = text(settings.under("cutoff"));
    ReconciliationReport.Cutoff applied = report.terms().cutoff();
    Coverage coverage = report.terms().coverage();
    return new Filter(
        digest(sql),
        digest(LITERAL.matcher(sql).replaceAll("")),
        digest(cutoff),
        applied == null ? null : applied.watermark(),
        settings.text("cutoff.apply_source.operator").startsWith(">"),
        coverage != null
            && coverage.rows() != Coverage.Rows.ALL
            && sql.isEmpty()
            && cutoff.isEmpty());
  }

  private static List<String> columnsOf(Settings settings, ReconciliationReport report) {
    Map<String, String> mapped = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    mapped.putAll(settings.under("column_mapping"));
    Coverage coverage = report.terms().coverage();
    List<String> names = coverage == null ? report.reconciliation().columns() : coverage.columns();
    return names.stream()
        .map(
            name -> {
              String partner = mapped.getOrDefault("column_mapping." + name, name);
              return partner.equalsIgnoreCase(name) ? name : name + " with " + partner;
            })
        .toList();
  }

  private static List<String> totalsOf(Settings settings, ReconciliationReport report) {
    String mode = report.reconciliation().mode();
    if (mode.equals("row_checksum") || mode.equals("parity")) {
      return List.of();
    }
    // Deeper groups are read only under one that differs, so a pass is about the first alone.
    String firstGroup = settings.text("aggregate.group_columns").replaceFirst("(?s), .*", "");
    return Stream.of(mode, settings.text("aggregate.measures"), firstGroup)
        .flatMap(String::lines)
        .toList();
  }

  private static List<String> leniencyOf(Settings settings) {
    List<String> all = new ArrayList<>();
    settings
        .under("accept", "comparison", "row_count_threshold", "aggregate.thresholds")
        .forEach((name, value) -> value.lines().forEach(line -> all.add(name + ": " + line)));
    settings
        .under("structure.exclude_tables", "structure.exclude_columns", "structure.ignore")
        .forEach(
            (name, list) -> Stream.of(list.split(", ", -1)).forEach(item -> all.add(name + item)));
    // The one setting whose absence is the more lenient.
    if (!all.removeIf(
        setting ->
            setting.startsWith("comparison.")
                && setting.endsWith(STRICT)
                && !setting.contains(";"))) {
      all.add("lost_digits");
    }
    return all.stream().map(Reach::digest).toList();
  }

  private static String text(Map<String, String> settings) {
    return settings.isEmpty() ? "" : new TreeMap<>(settings).toString();
  }

  private static String digest(String text) {
    return text.isEmpty() ? "" : sha256Hex(text).substring(0, 16);
  }
}
