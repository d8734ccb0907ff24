package dev.tieout.core.execution;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Lookup;
import dev.tieout.core.compare.ComparedText;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Grouping;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Work;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.Precision;
import dev.tieout.core.rules.TextOrder;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.Threshold;
import dev.tieout.core.tree.Answer;
import dev.tieout.core.tree.RowDifferences;
import dev.tieout.core.verdict.GroupFinding;
import dev.tieout.core.verdict.GroupLevel;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compares the groups of one level against their thresholds. */
record GroupComparison(Plan plan, Grouping grouping, Reads reads) {
  /** Keys past this size stay out of messages. */
  private static final int MAX_PARENT_CHARACTERS = 60_000;

  /** A level's outcome, with the keys of the groups that differ and that both sides have. */
  private record Level(
      Counts counts,
      GroupLevel tally,
      Set<List<@Nullable String>> divergent,
      Set<String> warnings) {}

  Answer compare(Work.Totals work, Consumer<GroupFinding> findings) {
    Set<List<@Nullable String>> parents =
        work.parents() == null ? findAgain(work.level() - 1) : new HashSet<>(work.parents());
    List<ColumnPair> columns = grouping.columns().subList(0, work.level());
    TreeSet<Map<String, @Nullable String>> first = new TreeSet<>(TextOrder.ofKeys(columns));
    Level level =
        compare(
            work.level(),
            parents,
            findings.andThen(
                group -> {
                  first.add(group.key());
                  if (first.size() > RowDifferences.KEYS_SHOWN) {
                    first.pollLast();
                  }
                }));
    boolean breakDown = work.level() < grouping.columns().size() && !level.divergent().isEmpty();
    List<List<@Nullable String>> keys = breakDown ? List.copyOf(level.divergent()) : List.of();
    long size =
        keys.stream()
            .flatMap(List::stream)
            .mapToLong(text -> String.valueOf(text).length() + 1)
            .sum();
    return new Answer.Totalled(
        level.counts(),
        level.tally(),
        breakDown,
        size > MAX_PARENT_CHARACTERS || !plan.showsKeys() ? null : keys,
        sql(columns, first),
        List.copyOf(level.warnings()));
  }

  private ReconciliationReport.@Nullable Sql sql(
      List<ColumnPair> columns, Set<Map<String, @Nullable String>> groups) {
    if (columns.isEmpty() || groups.isEmpty() || !plan.showsKeys()) {
      return null;
    }
    List<List<@Nullable String>> keys = new ArrayList<>();
    groups.forEach(key -> keys.add(new ArrayList<>(key.values())));
    Both<String> queries =
        Both.from(
            side -> {
              Lookup lookup =
                  reads
                      .sides()
                      .on(side)
                      .lookup(plan.relations().on(side), List.of(), columns, side, keys);
              return lookup.text();
            });
    return new ReconciliationReport.Sql(queries.source(), queries.target(), keys.size());
  }

  private Set<List<@Nullable String>> findAgain(int level) {
    return level == 0 ? Set.of() : compare(level, findAgain(level - 1), unused -> {}).divergent();
  }

  private Level compare(
      int level, Set<List<@Nullable String>> parents, Consumer<GroupFinding> findings) {
    Both<GroupReader.Groups> groups =
        reads.ask(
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
    Set<String> warnings = new TreeSet<>();
    long within = 0;
    long mismatched = 0;
    for (List<@Nullable String> key : keys) {
      List<Measured> source = groups.source().figures().get(key);
      List<Measured> target = groups.target().figures().get(key);
      Status status =
          (source != null && target != null)
              ? status(source, target, thresholds)
              : Status.MISMATCHED;
      if (status == Status.WITHIN_THRESHOLD) {
        within++;
        noteLosses(requireNonNull(source), requireNonNull(target), warnings);
      } else if (status == Status.MISMATCHED) {
        mismatched++;
        findings.accept(finding(ComparedText.byName(columns, key), source, target));
        if (source != null && target != null) {
          divergent.add(key);
        }
      }
    }
    List<String> names = columns.stream().map(ColumnPair::name).toList();
    return new Level(
        new Counts(groups.source().rows(), groups.target().rows()),
        new GroupLevel(grouping.layer(), names, keys.size(), within, mismatched),
        divergent,
        warnings);
  }

  private void noteLosses(List<Measured> source, List<Measured> target, Set<String> warnings) {
    for (int i = 0; i < source.size(); i++) {
      Grouping.Figure figure = grouping.figures().get(i);
      if (source.get(i).lostDigits(target.get(i))) {
        warnings.add(Precision.loss(requireNonNull(figure.column()), figure.measure().rendered()));
      }
    }
  }

  private static Status status(
      List<Measured> source, List<Measured> target, List<Threshold> thresholds) {
    Status worst = Status.PASSED;
    for (int i = 0; i < thresholds.size(); i++) {
      worst = worst.worst(source.get(i).against(target.get(i), thresholds.get(i)));
    }
    return worst;
  }

  private GroupFinding finding(
      Map<String, @Nullable String> key,
      @Nullable List<Measured> source,
      @Nullable List<Measured> target) {
    Map<String, @Nullable String> diff = new LinkedHashMap<>();
    for (int i = 0; source != null && target != null && i < source.size(); i++) {
      diff.put(alias(i), source.get(i).differenceTo(target.get(i)));
    }
    GroupFinding.Type missing =
        source == null ? GroupFinding.Type.MISSING_IN_SOURCE : GroupFinding.Type.MISSING_IN_TARGET;
    GroupFinding.Type type =
        source == null || target == null ? missing : GroupFinding.Type.MEASURE_MISMATCH;
    return new GroupFinding(key, type, byAlias(source), byAlias(target), diff, List.of());
  }

  private Map<String, @Nullable String> byAlias(@Nullable List<Measured> figures) {
    Map<String, @Nullable String> named = new LinkedHashMap<>();
    for (int i = 0; figures != null && i < figures.size(); i++) {
      named.put(alias(i), figures.get(i).text());
    }
    return named;
  }

  private String alias(int index) {
    return grouping.figures().get(index).measure().alias();
  }
}
