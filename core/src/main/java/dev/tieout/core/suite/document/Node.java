package dev.tieout.core.suite.document;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A YAML value with aliases and merge keys applied. Scalars stay text until a key gives them a
 * type, so that a column called {@code no} is a name and {@code 0.1} never becomes a double.
 */
public sealed interface Node {
  Place place();

  /** The same value, as used at another place. */
  Node at(Place place);

  /** False for a missing key, a null and blank text. */
  default boolean present() {
    return true;
  }

  /** The value under a key; an absent one where there is none. */
  default Node get(String key) {
    return Scalar.absent(place().child(key));
  }

  /** The entries of a mapping; none for anything else. */
  default Map<String, Node> entries() {
    return Map.of();
  }

  /** The items of a list. A single value counts as a list of one. */
  default List<Node> items() {
    return present() ? List.of(this) : List.of();
  }

  /** The text of a scalar; empty for anything else. */
  default String text() {
    return "";
  }

  /** Whether any key or value in here holds the text. */
  default boolean contains(String part) {
    for (Map.Entry<String, Node> entry : entries().entrySet()) {
      if (entry.getKey().contains(part) || entry.getValue().contains(part)) {
        return true;
      }
    }
    return text().contains(part);
  }

  /** How much of a {@link Budget} one more copy of this value takes. */
  default long weight() {
    long weight = Budget.VALUE_WEIGHT + text().length();
    for (Map.Entry<String, Node> entry : entries().entrySet()) {
      weight += Budget.VALUE_WEIGHT + entry.getKey().length() + entry.getValue().weight();
    }
    return weight;
  }

  /**
   * Text or null.
   *
   * @param written the text before substitution, which is all that a message may quote
   */
  record Scalar(Place place, String text, String written, boolean isNull) implements Node {
    public static Scalar of(Place place, String text) {
      return new Scalar(place, text, text, false);
    }

    public static Scalar absent(Place place) {
      return new Scalar(place, "", "", true);
    }

    @Override
    public Scalar at(Place other) {
      return new Scalar(other, text, written, isNull);
    }

    @Override
    public boolean present() {
      return !text.isBlank();
    }

    public Scalar withText(String other) {
      return new Scalar(place, other, written, false);
    }

    public boolean substituted() {
      return !text.equals(written);
    }
  }

  /** A list. */
  record Sequence(Place place, List<Node> items) implements Node {
    @Override
    public Sequence at(Place other) {
      return new Sequence(other, items);
    }

    @Override
    public boolean contains(String part) {
      return items.stream().anyMatch(item -> item.contains(part));
    }

    @Override
    public long weight() {
      return Budget.VALUE_WEIGHT + items.stream().mapToLong(Node::weight).sum();
    }
  }

  /** Keys and values, in the order written. */
  record Mapping(Place place, Map<String, Node> entries) implements Node {
    @Override
    public Mapping at(Place other) {
      return new Mapping(other, entries);
    }

    @Override
    public Node get(String key) {
      Node value = entries.get(key);
      return value == null ? Node.super.get(key) : value;
    }

    public Mapping with(String key, Node value) {
      Map<String, Node> copy = new LinkedHashMap<>(entries);
      copy.put(key, value);
      return new Mapping(place, copy);
    }

    public Mapping without(Predicate<String> unwanted) {
      Map<String, Node> copy = new LinkedHashMap<>(entries);
      copy.keySet().removeIf(unwanted);
      return new Mapping(place, copy);
    }

    public Mapping without(String... keys) {
      return without(List.of(keys)::contains);
    }
  }
}
