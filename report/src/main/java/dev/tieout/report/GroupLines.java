package dev.tieout.report;

import dev.tieout.core.verdict.GroupFinding;
import dev.tieout.core.verdict.GroupLevel;
import dev.tieout.core.verdict.ReconciliationReport;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The drill through totals: how each level fared, then the groups that differ, as a tree. */
final class GroupLines {
  private static final int ROOTS = 8;
  private static final int CHILDREN = 4;
  private static final int MOST_PADDING = 6;
  private static final Pattern DECIMAL = Pattern.compile("-?\\d+(\\.\\d+)?");

  private final Page page;
  private final ReconciliationReport report;
  private final boolean everything;
  private final List<List<Phrase>> tree = new ArrayList<>();
  private final Map<String, Integer> placesByAlias = new HashMap<>();

  GroupLines(Page page, ReconciliationReport report, boolean everything) {
    this.page = page;
    this.report = report;
    this.everything = everything;
  }

  void print() {
    levels(report.totals().levels().stream().filter(level -> !level.columns().isEmpty()).toList());
    if (!report.totals().groups().isEmpty()) {
      tree.add(Page.headings("group", "measure", "source", "target", "diff"));
      notePlaces(report.totals().groups());
      add(report.totals().groups(), 0, null);
      page.gap();
      page.table("  ", tree, Set.of(2, 3, 4));
    }
  }

  private void levels(List<GroupLevel> levels) {
    if (levels.isEmpty()) {
      return;
    }
    boolean anyWithin = levels.stream().anyMatch(level -> level.withinThreshold() > 0);
    boolean layered = !report.totals().layers().isEmpty();
    List<List<Phrase>> table = new ArrayList<>();
    table.add(
        Page.headings(
            layered ? "layer" : "",
            "grouped by",
            "groups",
            "differ",
            anyWithin ? "within threshold" : ""));
    for (GroupLevel level : levels) {
      table.add(
          List.of(
              Phrase.plain(layered ? level.layer() : ""),
              Phrase.plain(String.join(", ", level.columns())),
              Phrase.plain(Words.number(level.groups())),
              Phrase.plain(Words.number(level.mismatched())),
              Phrase.plain(anyWithin ? Words.number(level.withinThreshold()) : "")));
    }
    page.gap();
    page.table("  ", table, Set.of(2, 3, 4));
  }

  /** Adds groups below the trunk drawn so far, which is null for the roots. */
  private void add(List<GroupFinding> groups, int inheritedColumns, @Nullable String trunk) {
    int limit = trunk == null ? ROOTS : CHILDREN;
    int shown = everything ? groups.size() : Math.min(limit, groups.size());
    for (int index = 0; index < shown; index++) {
      GroupFinding group = groups.get(index);
      boolean last = index == groups.size() - 1;
      String branch = trunk == null ? "" : trunk + (last ? "└─ " : "├─ ");
      String below = trunk == null ? "" : trunk + (last ? "   " : "│  ");
      measures(
          group,
          branch + name(group.key(), inheritedColumns),
          below + (group.children().isEmpty() ? "" : "│"));
      add(group.children(), group.key().size(), below);
    }
    if (shown < groups.size()) {
      String rest = "and " + Words.count(groups.size() - shown, "more group");
      tree.add(List.of(Phrase.faint(trunk == null ? rest : trunk + "└─ " + rest)));
    }
  }

  private void measures(GroupFinding group, String name, String below) {
    List<String> aliases = Measures.differing(group);
    if (aliases.isEmpty()) {
      tree.add(List.of(Phrase.plain(name)));
    }
    for (int index = 0; index < aliases.size(); index++) {
      String alias = aliases.get(index);
      tree.add(
          List.of(
              Phrase.plain(index == 0 ? name : below),
              Phrase.plain(Measures.name(alias)),
              side(group.source(), alias),
              side(group.target(), alias),
              Phrase.strong(signed(aligned(alias, group.diff().get(alias)))),
              Phrase.plain(index == 0 ? remark(group.type()) : "")));
    }
  }

  private static String name(Map<String, @Nullable String> key, int inheritedColumns) {
    if (key.isEmpty()) {
      return "whole table";
    }
    return key.entrySet().stream()
        .skip(inheritedColumns)
        .map(column -> column.getKey() + "=" + Values.show(column.getValue()))
        .collect(Collectors.joining(", "));
  }

  private Phrase side(Map<String, @Nullable String> measures, String alias) {
    return measures.containsKey(alias)
        ? Phrase.plain(Values.show(aligned(alias, measures.get(alias))))
        : Phrase.faint("-");
  }

  private void notePlaces(List<GroupFinding> groups) {
    for (GroupFinding group : groups) {
      group.diff().forEach((alias, diff) -> notePlaces(alias, diff));
      group.diff().keySet().forEach(alias -> notePlaces(alias, group.source().get(alias)));
      group.diff().keySet().forEach(alias -> notePlaces(alias, group.target().get(alias)));
      notePlaces(group.children());
    }
  }

  private void notePlaces(String alias, @Nullable String value) {
    if (value != null && DECIMAL.matcher(value).matches()) {
      placesByAlias.merge(alias, new BigDecimal(value).scale(), Math::max);
    }
  }

  /** Pads with zeros, so that a measure's decimal points stand in line. */
  private @Nullable String aligned(String alias, @Nullable String value) {
    int places = placesByAlias.getOrDefault(alias, 0);
    if (value == null
        || places == 0
        || places > MOST_PADDING
        || !DECIMAL.matcher(value).matches()) {
      return value;
    }
    BigDecimal number = new BigDecimal(value);
    return number.setScale(Math.max(places, number.scale())).toPlainString();
  }

  private static String signed(@Nullable String diff) {
    if (diff == null || diff.isEmpty()) {
      return "";
    }
    return Character.isDigit(diff.charAt(0)) ? "+" + diff : diff;
  }

  private static String remark(GroupFinding.Type type) {
    return switch (type) {
      case MEASURE_MISMATCH, SUBGROUP_MISMATCH -> "";
      case MISSING_IN_TARGET -> "missing in target";
      case MISSING_IN_SOURCE -> "missing in source";
    };
  }
}
