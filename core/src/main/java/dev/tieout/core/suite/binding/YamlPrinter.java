package dev.tieout.core.suite.binding;

import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.NumericScale;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Writes records as the YAML that {@link Binder} reads back, with secrets masked. */
public final class YamlPrinter {
  private final UnaryOperator<String> escape;

  private YamlPrinter(UnaryOperator<String> escape) {
    this.escape = escape;
  }

  /** {@code escape} protects text from being substituted when it is read again. */
  public static String print(Record record, UnaryOperator<String> escape) {
    DumperOptions options = new DumperOptions();
    options.setSplitLines(false);
    options.setIndicatorIndent(2);
    options.setIndentWithIndicator(true);
    StringWriter text = new StringWriter();
    new Yaml(options).serialize(new YamlPrinter(escape).node(record), text);
    return text.toString();
  }

  private Node node(Object value) {
    List<NodeTuple> entries = new ArrayList<>();
    if (value instanceof List<?> list) {
      List<Node> items = list.stream().map(this::node).toList();
      boolean names = items.stream().allMatch(YamlPrinter::isName);
      return new SequenceNode(Tag.SEQ, items, names ? FlowStyle.FLOW : FlowStyle.BLOCK);
    } else if (value instanceof Map<?, ?> map) {
      map.forEach((key, entry) -> entries.add(new NodeTuple(node(key), node(entry))));
    } else if (Scalars.covers(value.getClass())) {
      return scalar(value);
    } else {
      addFields(value, entries);
    }
    return new MappingNode(Tag.MAP, entries, FlowStyle.BLOCK);
  }

  private void addFields(Object record, List<NodeTuple> entries) {
    for (Field field : Field.of(record.getClass())) {
      Object value = field.valueIn(record);
      if (value == null || saysNothing(field, value)) {
        continue;
      }
      if (field.holdsBlock()) {
        entries.add(new NodeTuple(node(Field.blockName(value.getClass())), node(value)));
      } else if (field.key().inline()) {
        addFields(value, entries);
      } else {
        entries.add(new NodeTuple(node(field.name()), node(value)));
      }
    }
  }

  /** The mode is the one default that is spelled out: it says what the reconciliation proves. */
  private static boolean saysNothing(Field field, Object value) {
    if (value instanceof List<?> list) {
      return list.isEmpty();
    } else if (value instanceof Map<?, ?> map) {
      return map.isEmpty();
    } else if (field.key().fallback().isEmpty()) {
      return field.raw() == boolean.class && value.equals(false);
    }
    return field.raw() != Mode.class
        && field.raw() != String.class
        && Scalars.format(value).equals(field.key().fallback());
  }

  private Node scalar(Object value) {
    String text = escape.apply(Scalars.format(value));
    Tag tag = Tag.STR;
    if (value instanceof Boolean) {
      tag = Tag.BOOL;
    } else if (value instanceof Number || (value instanceof NumericScale scale && !scale.exact())) {
      tag = text.contains(".") ? Tag.FLOAT : Tag.INT;
    }
    return new ScalarNode(tag, text, null, null, style(text));
  }

  private static ScalarStyle style(String text) {
    // Only double quotes keep YAML's other line breaks as they are.
    if (text.chars().anyMatch(letter -> "\r\u0085\u2028\u2029".indexOf(letter) >= 0)) {
      return ScalarStyle.DOUBLE_QUOTED;
    }
    return text.contains("\n") ? ScalarStyle.LITERAL : ScalarStyle.PLAIN;
  }

  private static boolean isName(Node node) {
    return node instanceof ScalarNode scalar && !scalar.getValue().contains(" ");
  }
}
