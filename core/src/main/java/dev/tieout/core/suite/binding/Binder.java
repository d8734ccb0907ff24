package dev.tieout.core.suite.binding;

import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.suite.KeyValue;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Node.Mapping;
import dev.tieout.core.suite.document.Node.Scalar;
import dev.tieout.core.suite.document.Node.Sequence;
import dev.tieout.core.suite.document.Place;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.keys.Key;
import java.lang.reflect.Constructor;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Fills records from nodes, as their {@link Key} declarations say. A wrong value is recorded as an
 * error and read as if absent, so that the check goes on and finds the other problems too. Relative
 * paths are resolved against {@code folder}.
 */
public record Binder(Problems problems, Path folder) {

  /** The record that an empty mapping gives. */
  public static <T extends Record> T defaults(Class<T> type) {
    return new Binder(new Problems(), Path.of("")).bind(type, Scalar.absent(Place.of("")));
  }

  public <T> T bind(Class<T> type, Node node) {
    Mapping mapping = problems.mapping(node);
    UnknownKeys.refuse(type, mapping, problems);
    return construct(type, mapping);
  }

  private <T> T construct(Class<T> type, Mapping mapping) {
    List<Field> fields = Field.of(type);
    Object[] values = fields.stream().map(field -> fieldValue(field, mapping)).toArray();
    try {
      Constructor<T> constructor =
          type.getDeclaredConstructor(fields.stream().map(Field::raw).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot make a " + type.getSimpleName(), e);
    }
  }

  private @Nullable Object fieldValue(Field field, Mapping mapping) {
    Key key = field.key();
    if (key.inline()) {
      return field.holdsBlock() ? block(mapping) : construct(field.raw(), mapping);
    }
    Node node = mapping.get(field.name());
    if (!key.alias().isEmpty() && mapping.get(key.alias()).present()) {
      if (node.present()) {
        problems.error(node.place(), "give " + key.alias() + " or " + field.name() + ", not both");
      }
      node = mapping.get(key.alias());
    }
    Node split = splitNames(field, node);
    if (key.required() && split.items().isEmpty()) {
      problems.error(node.place(), "is required" + emptySubstitution(node));
    }
    boolean given = node.present() || (field.raw() == Secret.class && !node.text().isEmpty());
    Object value = given ? value(field.type(), split, key) : null;
    return value == null ? whenAbsent(field, node.place()) : value;
  }

  private @Nullable Object whenAbsent(Field field, Place place) {
    Class<?> type = field.raw();
    if (!field.key().fallback().isEmpty()) {
      return value(type, Scalar.of(place, field.key().fallback()), field.key());
    } else if (type == boolean.class) {
      return false;
    } else if (type == Secret.class) {
      return Secret.EMPTY;
    } else if (type == String.class) {
      return field.key().required() ? "" : null;
    }
    boolean neverNull =
        type == List.class || type == Map.class || (type.isRecord() && field.key().required());
    return neverNull ? value(field.type(), Scalar.absent(place), field.key()) : null;
  }

  private @Nullable Object block(Mapping mapping) {
    Map<String, BlockType> blocks = BlockRegistry.installed();
    List<String> given = mapping.entries().keySet().stream().filter(blocks::containsKey).toList();
    if (given.size() == 1) {
      BlockType type = Objects.requireNonNull(blocks.get(given.get(0)));
      return bind(type.block(), mapping.get(type.name()));
    }
    boolean explained =
        mapping.entries().values().stream().anyMatch(node -> problems.hasFailed(node.place()));
    if (given.size() > 1 || !explained) {
      problems.error(
          mapping.place(), "needs exactly one of the blocks " + String.join(", ", blocks.keySet()));
    }
    // The check goes on to the other problems, and then refuses the suite.
    return new Database() {};
  }

  private @Nullable Object value(Type type, Node node, Key key) {
    Class<?> raw = Field.raw(type);
    if (raw == Node.class) {
      return node;
    } else if (raw == List.class) {
      return (key.bare() && node.items().isEmpty()
              ? List.<Node>of(Scalar.absent(node.place()))
              : node.items())
          .stream()
              .map(item -> value(Field.element(type), item, key))
              .filter(Objects::nonNull)
              .toList();
    } else if (raw == Map.class) {
      return map(Field.element(type), node, key);
    }
    return Scalars.covers(raw) ? scalar(raw, node, key) : bind(raw, node);
  }

  private Map<String, Object> map(Type valueType, Node node, Key key) {
    boolean listed = node instanceof Sequence && key.pairs().length > 0;
    Map<String, Node> entries =
        listed ? pairs(node, key.pairs()) : problems.mapping(node).entries();
    Map<String, Object> map = new LinkedHashMap<>();
    entries.forEach(
        (name, entry) -> {
          Object value = value(valueType, entry, key);
          if (value != null) {
            map.put(name, value);
          }
        });
    return Collections.unmodifiableMap(map);
  }

  private Map<String, Node> pairs(Node list, String[] keys) {
    Map<String, Node> entries = new LinkedHashMap<>();
    for (Node item : list.items()) {
      UnknownKeys.refuse(List.of(keys), problems.mapping(item), problems);
      Node name = item.get(keys[0]);
      if (name.text().isBlank()) {
        problems.error(name.place(), "is required, as text");
      } else if (entries.putIfAbsent(name.text(), item.get(keys[1])) != null) {
        problems.error(name.place(), Problems.quote(name.text()) + " is listed twice");
      }
    }
    return entries;
  }

  private @Nullable Object scalar(Class<?> type, Node node, Key key) {
    if (!(node instanceof Scalar scalar)) {
      problems.error(node.place(), "must be a single value, not a list or a mapping");
      return null;
    }
    if (type == KeyValue.class) {
      return new KeyValue(scalar.isNull() ? null : scalar.text());
    }
    if (!scalar.present() && type != Secret.class) {
      problems.error(
          node.place(), "is empty" + (scalar.isNull() ? "; the word null needs quotes" : ""));
      return null;
    }
    try {
      return Scalars.parse(type, scalar.text(), key, folder);
    } catch (Scalars.InvalidException e) {
      String found = scalar.substituted() ? "the value of " : "";
      problems.error(
          node.place(),
          "must be " + e.getMessage() + ", not " + found + Problems.quote(scalar.written()));
      return null;
    }
  }

  /** Lets one variable hold a whole list, as in {@code --var key=region,id}. */
  private static Node splitNames(Field field, Node node) {
    if (field.raw() != List.class) {
      return node;
    }
    List<Node> items = new ArrayList<>();
    for (Node item : node.items()) {
      if (item instanceof Scalar scalar && scalar.substituted()) {
        Arrays.stream(scalar.text().split(",", -1))
            .filter(name -> !name.isBlank())
            .forEach(name -> items.add(scalar.withText(name.strip())));
      } else {
        items.add(item);
      }
    }
    return new Sequence(node.place(), items);
  }

  /** The end of a message on a missing value, where a variable left it empty. */
  public static String emptySubstitution(Node node) {
    return node instanceof Scalar scalar && scalar.substituted()
        ? ", but " + Problems.quote(scalar.written()) + " is empty or not set"
        : "";
  }
}
