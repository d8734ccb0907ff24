package dev.tieout.core.suite.edits;

import dev.tieout.core.suite.document.YamlFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.CollectionNode;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * Adds settings to one reconciliation of a suite's text, and leaves every other character alone.
 */
public final class SuiteEdit {

  /** The whole new text, and the line of the change, from 1. */
  public record Edited(String text, int line) {}

  private record Splice(int from, int to, String text) {}

  private final String text;
  private final String addition;
  private final List<Splice> splices = new ArrayList<>();

  private SuiteEdit(String text, String addition) {
    this.text = text;
    this.addition = addition;
  }

  /**
   * Empty where the change would reach further than it says: through an anchor, or by taking the
   * place of a list that the reconciliation inherits.
   *
   * @param addition keys of a reconciliation, as a mapping on one line
   */
  public static Optional<Edited> add(String text, String reconciliation, String addition) {
    SuiteEdit edit = new SuiteEdit(text, addition);
    try {
      var root = parse(text);
      var own = value(value(root, "reconciliations"), reconciliation);
      return own != null && edit.merge(own, parse(addition), value(root, "defaults"))
          ? Optional.of(edit.applied())
          : Optional.empty();
    } catch (YamlEngineException e) {
      return Optional.empty();
    }
  }

  private Edited applied() {
    StringBuilder edited = new StringBuilder(text);
    splices.sort(Comparator.comparingInt(Splice::from).reversed());
    splices.forEach(splice -> edited.replace(splice.from(), splice.to(), splice.text()));
    parse(edited.toString());
    Splice first = splices.isEmpty() ? new Splice(0, 0, "") : splices.get(splices.size() - 1);
    String before = text.substring(0, first.from()) + (first.text().startsWith("\n") ? "\n" : "");
    return new Edited(edited.toString(), StringUtils.countMatches(before, '\n') + 1);
  }

  private boolean merge(Node old, Node added, @Nullable Node inherited) {
    if (old.getAnchor().isPresent()) {
      return false;
    }
    if (old instanceof MappingNode mapping && added instanceof MappingNode keys) {
      return keys.getValue().stream().allMatch(entry -> mergeKey(mapping, entry, inherited));
    }
    if (old instanceof SequenceNode list && added instanceof SequenceNode items) {
      return items.getValue().stream().allMatch(item -> mergeItem(list, item));
    }
    splices.add(
        new Splice(
            start(text, old),
            end(text, old),
            " ".repeat(start(text, old) == end(text, old) ? 1 : 0) + written(added, added)));
    return old instanceof ScalarNode;
  }

  private boolean mergeKey(MappingNode mapping, NodeTuple entry, @Nullable Node inherited) {
    String key = scalar(entry.getKeyNode());
    Node old = value(mapping, key);
    if (old != null) {
      return merge(old, entry.getValueNode(), value(inherited, key));
    }
    append(mapping, "", written(entry.getKeyNode(), entry.getValueNode()));
    Node merged = value(mapping, "<<");
    return !(merged instanceof SequenceNode)
        && value(merged, key) == null
        && !hasList(value(inherited, key));
  }

  /** A column has one entry in {@code comparison.columns}. */
  private boolean mergeItem(SequenceNode list, Node item) {
    String column = scalar(value(item, "column"));
    for (Node old : list.getValue()) {
      if (!column.isEmpty() && column.equalsIgnoreCase(scalar(value(old, "column")))) {
        return merge(old, item, null);
      }
    }
    append(list, "- ", written(item, item));
    return true;
  }

  private void append(CollectionNode<?> collection, String bullet, String member) {
    int start = start(text, collection);
    if (collection.getFlowStyle() == FlowStyle.FLOW) {
      int closing = text.substring(0, end(text, collection) - 1).stripTrailing().length();
      splices.add(
          new Splice(
              closing,
              closing,
              (collection.getValue().isEmpty() || text.charAt(closing - 1) == ',' ? "" : ", ")
                  + member));
      return;
    }
    // The block's own end lies past the blank lines and comments that follow it.
    int end = end(text, collection);
    int column = start - text.lastIndexOf('\n', start) - 1;
    int lineEnd = text.indexOf('\n', start) < 0 ? text.length() : text.indexOf('\n', start);
    for (Matcher line =
            Pattern.compile("(?m)^( *+)(\\S).*")
                .matcher(text)
                .region(lineEnd, Math.max(end, lineEnd));
        line.find(); ) {
      lineEnd =
          line.group(2).equals("#") && line.group(1).length() <= column ? lineEnd : line.end();
    }
    splices.add(new Splice(lineEnd, lineEnd, "\n" + " ".repeat(column) + bullet + member));
  }

  private String written(Node first, Node last) {
    return addition.substring(start(addition, first), end(addition, last));
  }

  private static boolean hasList(@Nullable Node node) {
    return node instanceof SequenceNode || value(node, "columns") != null;
  }

  private static @Nullable Node value(@Nullable Node node, String key) {
    return node instanceof MappingNode mapping
        ? mapping.getValue().stream()
            .filter(entry -> scalar(entry.getKeyNode()).equals(key))
            .map(NodeTuple::getValueNode)
            .findFirst()
            .orElse(null)
        : null;
  }

  private static String scalar(@Nullable Node node) {
    return node instanceof ScalarNode scalar ? scalar.getValue() : "";
  }

  private static int start(String of, Node node) {
    return of.offsetByCodePoints(0, node.getStartMark().orElseThrow().getIndex());
  }

  private static int end(String of, Node node) {
    return of.offsetByCodePoints(0, node.getEndMark().orElseThrow().getIndex());
  }

  private static Node parse(String yaml) {
    return new Compose(YamlFile.settingsFor(yaml)).composeString(yaml).orElseThrow();
  }
}
