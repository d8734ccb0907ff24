package dev.tieout.core.conclusion;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.plan.Grouping;
import dev.tieout.core.rules.TextOrder;
import dev.tieout.core.verdict.GroupFinding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hangs the groups that each level reported under their parents. */
final class GroupTree {
  private GroupTree() {}

  static List<GroupFinding> of(Grouping grouping, List<GroupFinding> groups) {
    Map<List<@Nullable String>, List<GroupFinding>> byParent = new HashMap<>();
    for (GroupFinding group : groups) {
      List<@Nullable String> key = new ArrayList<>(group.key().values());
      int parentSize = key.size() == grouping.firstLevel() ? 0 : key.size() - 1;
      byParent.computeIfAbsent(key.subList(0, parentSize), k -> new ArrayList<>()).add(group);
    }
    Comparator<GroupFinding> order =
        Comparator.comparing(GroupFinding::key, TextOrder.ofKeys(grouping.columns()));
    return under(List.of(), byParent, order);
  }

  private static List<GroupFinding> under(
      List<@Nullable String> parent,
      Map<List<@Nullable String>, List<GroupFinding>> byParent,
      Comparator<GroupFinding> order) {
    List<GroupFinding> nodes = new ArrayList<>();
    for (GroupFinding group :
        requireNonNullElse(byParent.remove(parent), List.<GroupFinding>of())) {
      List<GroupFinding> children = under(new ArrayList<>(group.key().values()), byParent, order);
      GroupFinding.Type type =
          children.isEmpty() ? group.type() : GroupFinding.Type.SUBGROUP_MISMATCH;
      nodes.add(
          new GroupFinding(
              group.key(), type, group.source(), group.target(), group.diff(), children));
    }
    nodes.sort(order);
    return nodes;
  }
}
