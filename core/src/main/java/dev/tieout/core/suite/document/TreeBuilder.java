package dev.tieout.core.suite.document;

import dev.tieout.core.suite.document.Node.Mapping;
import dev.tieout.core.suite.document.Node.Scalar;
import dev.tieout.core.suite.document.Node.Sequence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.core.JsonToken;

/** Builds nodes from the parser's tokens, and counts what each alias stands for without copying. */
final class TreeBuilder {
  private static final int MAX_DEPTH = 50;
  private static final int MAX_VALUES = 500_000;

  private static final String STANDARD_TAGS = "tag:yaml.org,2002:";
  private static final Set<String> HARMLESS_TAGS =
      Set.of("null", "str", "int", "float", "bool", "map", "seq", "merge", "timestamp");

  private record Anchored(Node node, long weight, int height) {}

  private final YamlTokens tokens;
  private final Place file;
  private final Problems problems;
  private final Budget budget;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private int values;
  private int deepest;

  TreeBuilder(YamlTokens tokens, Place file, Problems problems, Budget budget) {
    this.tokens = tokens;
    this.file = file;
    this.problems = problems;
    this.budget = budget;
  }

  Mapping document() {
    Node root = Scalar.absent(file);
    while (tokens.nextToken() != null) {
      Node document = node(new Place(file.file(), tokens.line(), null, ""), 0);
      if (document.present() && root.present()) {
        throw problems.fatal(document.place(), "a second YAML document starts here; keep one");
      }
      root = document.present() ? document : root;
    }
    if (root instanceof Mapping mapping) {
      return mapping;
    }
    throw problems.fatal(
        root.place(), root.present() ? "must be a mapping of keys to values" : "is empty");
  }

  private Node node(Place place, int depth) {

    if (++values > MAX_VALUES) {
      throw problems.fatal(place, "the file holds more than the limit of 500,000 values");
    }
    if (tokens.isCurrentAlias()) {
      return alias(place, depth);
    }
    long spentBefore = budget.spent();
    int deepestOutside = deepest;
    deepest = 0;
    reach(depth, place);
    budget.spend(Budget.VALUE_WEIGHT, place);
    String anchor = tokens.anchor().orElse(null);
    tokens.tag().ifPresent(tag -> checkTag(tag, place));
    Node node =
        switch (tokens.currentToken()) {
          case START_OBJECT -> mapping(place, depth);
          case START_ARRAY -> sequence(place, depth);
          default -> tokens.isCollection() ? new Sequence(place, List.of()) : scalar(place);
        };
    if (anchor != null) {
      anchors.put(anchor, new Anchored(node, budget.spent() - spentBefore, deepest - depth));
    }
    deepest = Math.max(deepest, deepestOutside);
    return node;
  }

  private Node alias(Place place, int depth) {
    Anchored anchored = anchors.get(tokens.anchor().orElseThrow());
    if (anchored == null) {
      // The name is not repeated: it may be a password that starts with a star.
      problems.error(
          place, "no anchor above has this alias's name; a value that starts with * needs quotes");
      return Scalar.absent(place);
    }
    reach(depth + anchored.height(), place);
    budget.spend(anchored.weight(), place);
    return anchored.node().at(place);
  }

  private Scalar scalar(Place place) {
    String text = tokens.getString();
    budget.spend(text.length(), place);
    boolean isNull = tokens.isNull() || tokens.tag().equals(Optional.of(STANDARD_TAGS + "null"));
    return isNull ? Scalar.absent(place) : Scalar.of(place, text);
  }

  private Sequence sequence(Place place, int depth) {
    List<Node> items = new ArrayList<>();
    while (tokens.nextToken() != JsonToken.END_ARRAY) {
      items.add(node(place.child("[" + items.size() + "]", tokens.line()), depth + 1));
    }
    return new Sequence(place, items);
  }

  private Mapping mapping(Place place, int depth) {
    Map<String, Node> own = new LinkedHashMap<>();
    while (tokens.nextToken() != JsonToken.END_OBJECT) {
      int line = tokens.line();
      Node key = node(place, depth + 1);
      String name = tokens.isCurrentAlias() ? key.text() : tokens.currentName();
      tokens.nextToken();
      Node value = node(place.child(name, line), depth + 1);
      if (!(key instanceof Scalar)) {
        problems.error(place, "a value that starts with {{ needs quotes, and a key must be text");
        continue;
      }
      Node earlier = own.putIfAbsent(name, value);
      if (earlier != null) {
        problems.error(
            value.place(), "duplicate key; it is also on line " + earlier.place().line());
      }
    }
    return new Mapping(place, own.containsKey("<<") ? merged(own) : own);
  }

  /** A mapping's own keys win over merged ones, and an earlier merged mapping over a later. */
  private Map<String, Node> merged(Map<String, Node> own) {
    Map<String, Node> all = new LinkedHashMap<>();
    own.forEach(
        (key, value) -> {
          if (key.equals("<<")) {
            value
                .items()
                .forEach(item -> problems.mapping(item).entries().forEach(all::putIfAbsent));
          } else {
            all.put(key, value);
          }
        });
    return all;
  }

  private void checkTag(String tag, Place place) {
    if (!HARMLESS_TAGS.contains(tag.replace(STANDARD_TAGS, ""))) {
      problems.error(place, "YAML tags are not supported; a value that starts with ! needs quotes");
    }
  }

  private void reach(int depth, Place place) {
    if (depth > MAX_DEPTH) {
      throw problems.fatal(
          file.child("", place.line()), "is nested deeper than the limit of 50 levels");
    }
    deepest = Math.max(deepest, depth);
  }
}
