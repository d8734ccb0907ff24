package dev.tieout.core.conclusion;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Keeps the first items that fit, out of any number that arrive in any order. */
final class Shortlist<T> {
  private final Comparator<T> order;
  private final ToIntFunction<T> weight;
  private final int capacity;
  private final PriorityQueue<T> lastFirst;
  private int load;

  /** The first item that did not fit. None after it is taken, however light. */
  private @Nullable T bar;

  Shortlist(Comparator<T> order, ToIntFunction<T> weight, int capacity) {
    this.order = order;
    this.weight = weight;
    this.capacity = capacity;
    this.lastFirst = new PriorityQueue<>(order.reversed());
  }

  /** An empty list, which turns away what this one already would. */
  Shortlist<T> draft() {
    Shortlist<T> draft = new Shortlist<>(order, weight, capacity);
    draft.bar = bar;
    return draft;
  }

  void add(T item) {
    if (bar != null && order.compare(item, bar) >= 0) {
      return;
    }
    lastFirst.add(item);
    load += weight.applyAsInt(item);
    while (load > capacity) {
      bar = lastFirst.remove();
      load -= weight.applyAsInt(bar);
    }
  }

  void addAll(Shortlist<T> draft) {
    draft.lastFirst.forEach(this::add);
    if (draft.bar != null) {
      add(draft.bar);
    }
  }

  List<T> items() {
    return lastFirst.stream().sorted(order).toList();
  }

  boolean truncated() {
    return bar != null;
  }
}
