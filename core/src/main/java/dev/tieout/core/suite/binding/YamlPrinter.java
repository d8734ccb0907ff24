package dev.tieout.core.suite.binding;

import dev.tieout.core.connection.Secret;
import dev.tieout.core.suite.KeyValue;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.NumericScale;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Writes records as the YAML that {@link Binder} reads back, with secrets masked. */
public final class YamlPrinter {
  private final UnaryOperator<String> escape;

  private YamlPrinter(UnaryOperator<String> escape) {
    this.escape = escape;
  }

  /** {@code escape} protects text from being substituted when it is read again. */
  public static String print(Record record, UnaryOperator<String> escape) {
    DumpSettings settings =
        DumpSettings.builder()
            .setSchema(new CoreSchema())
            .setSplitLines(false)
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .build();
    Node root = new YamlPrinter(escape).node(record);
    return new Present(settings)
        .emitToString(new Serialize(settings).serializeOne(root).iterator());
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
      return value.equals(Secret.EMPTY) || (field.raw() == boolean.class && value.equals(false));
    }
    return field.raw() != Mode.class
        && field.raw() != String.class
        && Scalars.format(value).equals(field.key().fallback());
  }

  private Node scalar(Object value) {
    if (value instanceof KeyValue key) {
      return key.text() == null
          ? new ScalarNode(Tag.NULL, "null", ScalarStyle.PLAIN)
          : scalar(key.text());
    }
    String text = escape.apply(Scalars.format(value));
    Tag tag = Tag.STR;
    if (value instanceof Boolean) {
      tag = Tag.BOOL;
    } else if (value instanceof Number || (value instanceof NumericScale scale && !scale.exact())) {
      tag = text.contains(".") ? Tag.FLOAT : Tag.INT;
    }
    return new ScalarNode(tag, text, style(text));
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
