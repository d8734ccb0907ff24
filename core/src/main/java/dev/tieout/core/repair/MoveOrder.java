package dev.tieout.core.repair;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.tieout.core.writing.Cell;
import dev.tieout.core.writing.TargetColumn;
import dev.tieout.core.writing.Write;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Orders moves so that no key is violated on the way: a parent comes before the rows that refer to
 * it and goes after them, and a unique value is freed before it is taken. Rows that wait for each
 * other pass through NULL, where a column allows it.
 */
final class MoveOrder {
  private final List<Node> nodes;

  private static final class Node {
    final Move move;
    final int place;
    final List<Edge> in = new ArrayList<>(0);
    final List<Edge> out = new ArrayList<>(0);
    int waiting;
    boolean settled;

    Node(Move move, int place) {
      this.move = move;
      this.place = place;
    }
  }

  /** The edge would be gone if {@code holder} had NULL in these columns. */
  private record Edge(
      Node first, Node then, Node holder, List<Integer> places, boolean deferrable) {}

  private MoveOrder(List<Move> moves, Ties ties) {
    nodes =
        IntStream.range(0, moves.size())
            .mapToObj(place -> new Node(moves.get(place), place))
            .toList();
    Map<Ties.Token, List<Node>> takers = new HashMap<>();
    Map<Ties.Token, List<Node>> freers = new HashMap<>();
    for (Node node : nodes) {
      for (Ties.Tie tie : ties.of(node.move)) {
        if (tie.role() == Ties.Role.TAKES || tie.role() == Ties.Role.FREES) {
          (tie.role() == Ties.Role.TAKES ? takers : freers)
              .computeIfAbsent(tie.token(), first -> new ArrayList<>(1))
              .add(node);
        }
      }
    }
    Map<Mend, Node> begun = new HashMap<>();
    for (Node node : nodes) {
      for (Ties.Tie tie : ties.of(node.move)) {
        List<Node> taking = takers.getOrDefault(tie.token(), List.of());
        switch (tie.role()) {
          case NEEDS ->
              taking.forEach(parent -> link(parent, node, node, tie.places(), tie.deferrable()));
          case FREES ->
              taking.forEach(taker -> link(node, taker, node, tie.places(), tie.deferrable()));
          case RELEASES ->
              freers
                  .getOrDefault(tie.token(), List.of())
                  .forEach(parent -> link(node, parent, node, tie.places(), tie.deferrable()));
          case TAKES -> {}
        }
      }
      if (!node.move.last()) {
        begun.put(node.move.mend(), node);
      } else if (begun.containsKey(node.move.mend())) {
        link(begun.get(node.move.mend()), node, node, List.of(), false);
      }
    }
  }

  static List<Move> of(List<Move> moves, Ties ties, RowStore store) {
    MoveOrder order = new MoveOrder(moves, ties);
    if (!order.inCycles().isEmpty()) {
      order = new MoveOrder(order.withDetours(store), ties);
    }
    return order.sorted();
  }

  /** InnoDB lets no row go that refers to itself. Otherwise a row does not wait for itself. */
  private static void link(
      Node first, Node then, Node holder, List<Integer> places, boolean deferrable) {
    if (!first.equals(then) || first.move.verb() == Write.Verb.DELETE) {
      Edge edge = new Edge(first, then, holder, places, deferrable);
      first.out.add(edge);
      then.in.add(edge);
    }
  }

  /** What is left once all that can come first, and all that can come last, is taken away. */
  private Set<Node> inCycles() {
    Set<Node> left = new LinkedHashSet<>(peeled(node -> node.in, node -> node.out, Edge::then));
    if (!left.isEmpty()) {
      left.retainAll(new HashSet<>(peeled(node -> node.out, node -> node.in, Edge::first)));
    }
    return left;
  }

  private List<Node> peeled(
      Function<Node, List<Edge>> behind,
      Function<Node, List<Edge>> ahead,
      Function<Edge, Node> far) {
    nodes.forEach(node -> node.waiting = behind.apply(node).size());
    Deque<Node> free = new ArrayDeque<>(nodes.stream().filter(node -> node.waiting == 0).toList());
    while (!free.isEmpty()) {
      for (Edge edge : ahead.apply(free.pop())) {
        if (--far.apply(edge).waiting == 0) {
          free.push(far.apply(edge));
        }
      }
    }
    return nodes.stream().filter(node -> node.waiting > 0).toList();
  }

  private List<Move> withDetours(RowStore store) {
    Set<Node> stuck = inCycles();
    Map<Node, BitSet> cleared = new HashMap<>();
    for (Node node : stuck) {
      for (Edge edge : node.out) {
        if (stuck.contains(edge.then())) {
          edge.places().stream()
              .filter(place -> mayClear(edge.holder().move.table(), place))
              .forEach(cleared.computeIfAbsent(edge.holder(), first -> new BitSet())::set);
        }
      }
    }
    return nodes.stream()
        .flatMap(node -> detour(node.move, cleared.getOrDefault(node, new BitSet()), store))
        .toList();
  }

  private static boolean mayClear(RepairedTable table, int place) {
    TargetColumn column = table.columns.get(place);
    return place >= table.layout.keyCount()
        && column.mayBeNull()
        && !column.isGenerated()
        && table.target.references().stream()
            .noneMatch(reference -> reference.referenced().contains(column.name()));
  }

  private static Stream<Move> detour(Move move, BitSet cleared, RowStore store) {
    if (cleared.isEmpty()) {
      return Stream.of(move);
    }
    boolean insert = move.before() == null;
    List<Cell> row = store.get(requireNonNull(insert ? move.after() : move.before()));
    cleared.stream().forEach(place -> row.set(place, Cell.Null.NULL));
    RowStore.Slot between = store.put(row);
    BitSet rest = insert ? new BitSet() : (BitSet) move.columns().clone();
    rest.or(cleared);
    return Stream.of(
        new Move(move.mend(), move.before(), between, insert ? move.columns() : cleared, false),
        new Move(move.mend(), between, move.after(), rest, true));
  }

  /**
   * A cycle that is left is cut where a check is deferred, or else anywhere, and the database
   * objects.
   */
  private List<Move> sorted() {
    Set<Node> cyclic = inCycles();
    cyclic.forEach(node -> node.move.mend().inCycle = true);
    Iterator<Node> stuck =
        cyclic.stream()
            .sorted(
                Comparator.comparing(
                    node ->
                        node.in.stream()
                            .anyMatch(edge -> !edge.deferrable() && cyclic.contains(edge.first()))))
            .toList()
            .iterator();
    Map<Write.Verb, List<Node>> ready = new EnumMap<>(Write.Verb.class);
    Consumer<Node> release =
        node -> {
          if (!node.settled) {
            node.settled = true;
            ready.computeIfAbsent(node.move.verb(), first -> new ArrayList<>()).add(node);
          }
        };
    nodes.forEach(node -> node.waiting = node.in.size());
    nodes.stream().filter(node -> node.waiting == 0).forEach(release);
    List<Move> order = new ArrayList<>();
    while (order.size() < nodes.size()) {
      while (ready.isEmpty()) {
        release.accept(stuck.next());
      }
      for (Node node : inBatches(requireNonNull(ready.remove(ready.keySet().iterator().next())))) {
        order.add(node.move);
        for (Edge edge : node.out) {
          if (--edge.then().waiting == 0) {
            release.accept(edge.then());
          }
        }
      }
    }
    return order;
  }

  /** Moves that share a statement come together, each group in the order of its keys. */
  private static List<Node> inBatches(List<Node> free) {
    return free.stream()
        .sorted(Comparator.comparingInt(node -> node.place))
        .collect(
            groupingBy(
                node -> Map.entry(node.move.table(), node.move.columns()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .flatMap(List::stream)
        .toList();
  }
}
