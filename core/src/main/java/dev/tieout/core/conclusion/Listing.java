package dev.tieout.core.conclusion;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.plan.Grouping;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Task;
import dev.tieout.core.plan.Work;
import dev.tieout.core.rules.TextOrder;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.GroupFinding;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.StructureFinding;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The findings that a report lists: the first rows and groups in key order. */
public final class Listing {
  private static final int GROUPS_PER_LAYER = 5000;

  /** A group with long keys or many measures counts as several. */
  private static final int CHARACTERS_PER_GROUP = 400;

  final Shortlist<RowFinding> firstRows;
  final Shortlist<RowFinding> rereadRows;
  final Shortlist<StructureFinding> structure;
  private final Map<String, Shortlist<GroupFinding>> groupsByLayer = new TreeMap<>();

  public Listing(Plan plan) {
    Comparator<RowFinding> rowOrder =
        Comparator.comparing(
                RowFinding::key,
                TextOrder.ofKeys(plan.rows() == null ? List.of() : plan.rows().keys()))
            .thenComparing(RowFinding::kind)
            .thenComparing(RowFinding::toString);
    firstRows = new Shortlist<>(rowOrder, row -> 1, plan.definition().reporting().sampleLimit());
    rereadRows = firstRows.draft();
    structure =
        new Shortlist<>(
            StructureFinding.WORST_FIRST,
            finding -> 1,
            plan.definition().reporting().sampleLimit());
    for (Grouping grouping : plan.groupings()) {
      Comparator<GroupFinding> parentsFirst =
          Comparator.comparing(GroupFinding::key, TextOrder.ofKeys(grouping.columns()))
              .thenComparing(group -> group.key().size());
      groupsByLayer.put(
          grouping.layer(), new Shortlist<>(parentsFirst, Listing::weight, GROUPS_PER_LAYER));
    }
  }

  /** An empty draft, for findings that may later be added to the other listing, or dropped. */
  public Listing(Listing other) {
    firstRows = other.firstRows.draft();
    rereadRows = other.rereadRows.draft();
    structure = other.structure.draft();
    other.groupsByLayer.forEach((layer, groups) -> groupsByLayer.put(layer, groups.draft()));
  }

  public void add(Task task, FindingPage page) {
    page.rows().forEach((task.work() instanceof Work.Reread ? rereadRows : firstRows)::add);
    page.structure().forEach(structure::add);
    page.groups().forEach(group -> layer(page.layer()).add(group));
  }

  public void addAll(Listing draft) {
    firstRows.addAll(draft.firstRows);
    rereadRows.addAll(draft.rereadRows);
    structure.addAll(draft.structure);
    draft.groupsByLayer.forEach((layer, groups) -> layer(layer).addAll(groups));
  }

  /** The groups of the outermost levels, with the others under their parents. */
  List<GroupFinding> groups() {
    return groupsByLayer.values().stream()
        .flatMap(groups -> takeWhile(new ArrayDeque<>(groups.items()), group -> true).stream())
        .toList();
  }

  boolean omitsGroups() {
    return groupsByLayer.values().stream().anyMatch(Shortlist::truncated);
  }

  private Shortlist<GroupFinding> layer(String layer) {
    return requireNonNull(groupsByLayer.get(layer));
  }

  private static int weight(GroupFinding group) {
    return 1 + group.toString().length() / CHARACTERS_PER_GROUP;
  }

  private static List<GroupFinding> takeWhile(
      Deque<GroupFinding> sorted, Predicate<GroupFinding> belongs) {
    List<GroupFinding> nodes = new ArrayList<>();
    while (!sorted.isEmpty() && belongs.test(sorted.element())) {
      GroupFinding group = sorted.remove();
      List<GroupFinding> children =
          takeWhile(sorted, next -> next.key().entrySet().containsAll(group.key().entrySet()));
      GroupFinding.Type type =
          children.isEmpty() ? group.type() : GroupFinding.Type.SUBGROUP_MISMATCH;
      nodes.add(
          new GroupFinding(
              group.key(), type, group.source(), group.target(), group.diff(), children));
    }
    return nodes;
  }
}
