package dev.tieout.core.suite.binding;

import dev.tieout.core.connection.Secret;
import dev.tieout.core.suite.KeyValue;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.NumericScale;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Writes records as the YAML that {@link Binder} reads back, with secrets masked. */
public record YamlPrinter(YamlStyle out, UnaryOperator<String> escape) {

  /** {@code escape} protects text from being substituted when it is read again. */
  public static String print(Object document, UnaryOperator<String> escape) {
    StringWriter text = new StringWriter();
    try (YamlStyle out = YamlStyle.to(text)) {
      new YamlPrinter(out, escape).write(document);
    }
    return text.toString();
  }

  private void write(Object value) {
    if (value instanceof List<?> list) {
      out.startList(list.stream().allMatch(YamlPrinter::isName));
      list.forEach(this::write);
      out.writeEndArray();
    } else if (isScalar(value)) {
      writeScalar(value);
    } else {
      out.writeStartObject();
      if (value instanceof Map<?, ?> map) {
        map.forEach(this::writeEntry);
      } else {
        writeFields(value);
      }
      out.writeEndObject();
    }
  }

  private void writeEntry(Object key, Object value) {
    out.writeName(escape.apply(Scalars.format(key)));
    write(value);
  }

  private void writeFields(Object record) {
    for (Field field : Field.of(record.getClass())) {
      Object value = field.valueIn(record);
      if (value == null || saysNothing(field, value)) {
        continue;
      }
      if (field.holdsBlock()) {
        writeEntry(Field.blockName(value.getClass()), value);
      } else if (field.key().inline()) {
        writeFields(value);
      } else if (field.key().bare() && value instanceof List<?> list && list.size() == 1) {
        writeEntry(field.name(), list.get(0));
      } else {
        writeEntry(field.name(), value);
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

  private void writeScalar(Object value) {
    if (value instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else if (value instanceof Number || (value instanceof NumericScale scale && !scale.exact())) {
      out.writeNumber(Scalars.format(value));
    } else if (value instanceof KeyValue key) {
      out.writeString(key.text() == null ? null : escape.apply(key.text()));
    } else {
      out.writeString(escape.apply(Scalars.format(value)));
    }
  }

  private static boolean isScalar(Object value) {
    return !(value instanceof Map || value instanceof List) && Scalars.covers(value.getClass());
  }

  private static boolean isName(Object item) {
    return isScalar(item) && !Scalars.format(item).contains(" ");
  }
}
