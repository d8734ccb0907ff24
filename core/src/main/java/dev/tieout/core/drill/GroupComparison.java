package dev.tieout.core.drill;

import dev.tieout.core.access.Both;
import dev.tieout.core.access.Sides;
import dev.tieout.core.compare.ComparedText;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Grouping;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Work;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.Numbers;
import dev.tieout.core.suite.Measure;
import dev.tieout.core.suite.Threshold;
import dev.tieout.core.verdict.GroupFinding;
import dev.tieout.core.verdict.GroupLevel;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compares the groups of one level against their thresholds. */
record GroupComparison(Plan plan, Grouping grouping, Sides sides) {
  /** Keys past this size stay out of messages. */
  private static final int MAX_PARENT_CHARACTERS = 60_000;

  private static final MathContext SHOWN_AVERAGE = new MathContext(34, RoundingMode.HALF_UP);

  /** A level's outcome, with the keys of the groups that differ and that both sides have. */
  private record Level(Counts counts, GroupLevel tally, Set<List<@Nullable String>> divergent) {}

  Answer compare(Work.Totals work, Consumer<GroupFinding> findings) {
    Set<List<@Nullable String>> parents =
        work.parents() == null ? findAgain(work.level() - 1) : new HashSet<>(work.parents());
    Level level = compare(work.level(), parents, findings);
    boolean breakDown = work.level() < grouping.columns().size() && !level.divergent().isEmpty();
    List<List<@Nullable String>> keys = breakDown ? List.copyOf(level.divergent()) : List.of();
    long size =
        keys.stream()
            .flatMap(List::stream)
            .mapToLong(text -> String.valueOf(text).length() + 1)
            .sum();
    return new Answer.Totalled(
        level.counts(), level.tally(), breakDown, size > MAX_PARENT_CHARACTERS ? null : keys);
  }

  private Set<List<@Nullable String>> findAgain(int level) {
    return level == 0 ? Set.of() : compare(level, findAgain(level - 1), unused -> {}).divergent();
  }

  private Level compare(
      int level, Set<List<@Nullable String>> parents, Consumer<GroupFinding> findings) {
    Both<GroupReader.Groups> groups =
        sides.ask(
            (side, queries) ->
                new GroupReader(grouping, level, side)
                    .read(queries, plan.relations().on(side), parents));
    List<ColumnPair> columns = grouping.columns().subList(0, level);
    String innermost = level == 0 ? null : columns.get(level - 1).name();
    List<Threshold> thresholds =
        grouping.figures().stream()
            .map(figure -> grouping.thresholds().thresholdFor(innermost, figure.measure()))
            .toList();
    Set<List<@Nullable String>> keys = new HashSet<>(groups.source().figures().keySet());
    keys.addAll(groups.target().figures().keySet());
    Set<List<@Nullable String>> divergent = new HashSet<>();
    long within = 0;
    long mismatched = 0;
    for (List<@Nullable String> key : keys) {
      List<@Nullable String> source = groups.source().figures().get(key);
      List<@Nullable String> target = groups.target().figures().get(key);
      if (Objects.equals(source, target)) {
        continue;
      }
      if (source != null && target != null) {
        if (accepted(source, target, thresholds)) {
          within++;
          continue;
        }
        divergent.add(key);
      }
      mismatched++;
      findings.accept(finding(ComparedText.byName(columns, key), source, target));
    }
    List<String> names = columns.stream().map(ColumnPair::name).toList();
    return new Level(
        new Counts(groups.source().rows(), groups.target().rows()),
        new GroupLevel(grouping.layer(), names, keys.size(), within, mismatched),
        divergent);
  }

  private boolean accepted(
      List<@Nullable String> source, List<@Nullable String> target, List<Threshold> thresholds) {
    for (int i = 0; i < thresholds.size(); i++) {
      BigDecimal from = number(i, source);
      BigDecimal to = number(i, target);
      boolean agrees =
          (from != null && to != null)
              ? thresholds.get(i).accepts(from, to)
              : Objects.equals(source.get(i), target.get(i));
      if (!agrees) {
        return false;
      }
    }
    return true;
  }

  private GroupFinding finding(
      Map<String, @Nullable String> key,
      @Nullable List<@Nullable String> source,
      @Nullable List<@Nullable String> target) {
    Map<String, @Nullable String> diff = new LinkedHashMap<>();
    for (int i = 0; source != null && target != null && i < source.size(); i++) {
      BigDecimal from = number(i, source);
      BigDecimal to = number(i, target);
      diff.put(alias(i), from == null || to == null ? null : shown(i, to.subtract(from)));
    }
    GroupFinding.Type missing =
        source == null ? GroupFinding.Type.MISSING_IN_SOURCE : GroupFinding.Type.MISSING_IN_TARGET;
    GroupFinding.Type type =
        source == null || target == null ? missing : GroupFinding.Type.MEASURE_MISMATCH;
    return new GroupFinding(key, type, byAlias(source), byAlias(target), diff, List.of());
  }

  private Map<String, @Nullable String> byAlias(@Nullable List<@Nullable String> figures) {
    Map<String, @Nullable String> named = new LinkedHashMap<>();
    for (int i = 0; figures != null && i < figures.size(); i++) {
      BigDecimal number = number(i, figures);
      named.put(alias(i), number == null ? figures.get(i) : shown(i, number));
    }
    return named;
  }

  private @Nullable BigDecimal number(int index, List<@Nullable String> figures) {
    ColumnPair column = grouping.figures().get(index).column();
    return column == null || column.rule().numeric() ? Numbers.parse(figures.get(index)) : null;
  }

  private String shown(int index, BigDecimal number) {
    boolean average = grouping.figures().get(index).measure().function() == Measure.Function.AVG;
    return Numbers.plain(average ? number.round(SHOWN_AVERAGE) : number);
  }

  private String alias(int index) {
    return grouping.figures().get(index).measure().alias();
  }
}
