package dev.tieout.core.suite.binding;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.core.connection.Database;
import dev.tieout.core.suite.Cutoff;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.NumericScale;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.keys.Key;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Describes to editors what {@link Binder} accepts, from the same declarations. */
public final class JsonSchema {
  private static final String SUBSTITUTION = "\\{\\{|\\$\\{";

  private final Class<?> completedByDefaults;
  private final ObjectNode definitions = object();

  private JsonSchema(Class<?> completedByDefaults) {
    this.completedByDefaults = completedByDefaults;
  }

  /**
   * The schema of a file.
   *
   * @param completedByDefaults the record whose required keys may be written elsewhere
   */
  public static String of(String title, Class<?> root, Class<?> completedByDefaults) {
    JsonSchema generator = new JsonSchema(completedByDefaults);
    ObjectNode schema =
        object().put("$schema", "http://json-schema.org/draft-07/schema#").put("title", title);
    schema.setAll(generator.record(root, false));
    schema.putObject("patternProperties").putObject("^x-");
    schema.set("definitions", generator.definitions);
    return schema.toPrettyString() + "\n";
  }

  private ObjectNode record(Class<?> type, boolean partial) {
    ObjectNode schema = typed("object", "null").put("additionalProperties", false);
    addFields(type, schema, partial);
    return schema;
  }

  private void addFields(Class<?> type, ObjectNode schema, boolean partial) {
    ObjectNode properties = schema.withObjectProperty("properties");
    for (Field field : Field.of(type)) {
      Key key = field.key();
      if (field.holdsBlock()) {
        for (BlockType block : BlockRegistry.installed().values()) {
          properties.set(block.name(), value(block.block(), key, partial));
          schema.withArrayProperty("oneOf").addObject().putArray("required").add(block.name());
        }
      } else if (key.inline()) {
        addFields(field.raw(), schema, partial);
      } else {
        String fallback = key.fallback().isEmpty() ? "" : " Default: " + key.fallback() + ".";
        ObjectNode property = value(field.type(), key, partial);
        property.put("description", key.value() + fallback);
        field.names().forEach(name -> properties.set(name, property));
        if (key.required() && key.alias().isEmpty() && !partial) {
          schema.withArrayProperty("required").add(field.name());
        }
      }
    }
  }

  private ObjectNode value(Type type, Key key, boolean partial) {
    Class<?> raw = Field.raw(type);
    if (raw == Node.class) {
      return object();
    } else if (raw == List.class) {
      ObjectNode item = value(Field.element(type), key, partial && key.bare());
      return anyOf(typed("array", "null").set("items", item), item);
    } else if (raw == Map.class) {
      ObjectNode entry = value(Field.element(type), key, partial);
      ObjectNode map = typed("object", "null").set("additionalProperties", entry);
      return key.pairs().length == 0 ? map : anyOf(map, pairs(key.pairs(), entry));
    } else if (Scalars.covers(raw)) {
      return scalar(raw, key);
    }
    String name = definitionName(raw);
    if (!definitions.has(name)) {
      definitions.set(name, record(raw, partial || raw == completedByDefaults));
    }
    // In this draft a reference hides the description beside it, unless it is wrapped.
    ObjectNode wrapper = object();
    wrapper.putArray("allOf").addObject().put("$ref", "#/definitions/" + name);
    return wrapper;
  }

  private static String definitionName(Class<?> type) {
    if (Database.class.isAssignableFrom(type)) {
      return "Database." + type.getSimpleName();
    }
    String name = type.getName().substring(type.getPackageName().length() + 1);
    return name.replace("Written", "").replace('$', '.');
  }

  private static ObjectNode pairs(String[] keys, ObjectNode entry) {
    ObjectNode item = typed("object").put("additionalProperties", false);
    item.putObject("properties").<ObjectNode>set(keys[0], text()).set(keys[1], entry);
    item.putArray("required").add(keys[0]);
    return typed("array").set("items", item);
  }

  private static ObjectNode scalar(Class<?> type, Key key) {
    if (type == boolean.class || type == Boolean.class) {
      return anyOf(typed("boolean"), textLike(anyCase(List.of("true|false|yes|no|on|off"))));
    } else if (type == int.class || type == long.class || Number.class.isAssignableFrom(type)) {
      ObjectNode number = typed(type == BigDecimal.class ? "number" : "integer");
      number.put("minimum", key.min());
      if (key.max() < Long.MAX_VALUE) {
        number.put("maximum", key.max());
      }
      return anyOf(number, textLike("[0-9._eE+-]+"));
    } else if (type == Cutoff.Lag.class) {
      return anyOf(typed("integer").put("minimum", 0), typed("string"));
    } else if (type == NumericScale.class) {
      return anyOf(
          typed("integer").put("minimum", 0).put("maximum", NumericScale.MAX_PLACES),
          choice(List.of("exact")),
          textLike("[0-9]+|" + anyCase(List.of("exact"))));
    } else if (type.isEnum()) {
      List<String> words = new ArrayList<>(Scalars.keywords(type));
      ObjectNode offered = choice(words);
      if (type == Mode.class) {
        words.add(Scalars.FULL);
      }
      return anyOf(offered, textLike(anyCase(words)));
    }
    return text();
  }

  private static ObjectNode text() {
    return typed("string", "number", "boolean", "null");
  }

  /** Text that matches the pattern whole, or that holds a template or an environment variable. */
  private static ObjectNode textLike(String pattern) {
    return typed("string", "null").put("pattern", "^(" + pattern + ")$|" + SUBSTITUTION);
  }

  /** JSON Schema's patterns have no flag for letter case. */
  private static String anyCase(List<String> words) {
    return Pattern.compile("[a-z]")
        .matcher(String.join("|", words).toLowerCase(Locale.ROOT))
        .replaceAll(letter -> "[$0" + letter.group().toUpperCase(Locale.ROOT) + "]");
  }

  private static ObjectNode choice(List<String> words) {
    ObjectNode schema = object();
    words.forEach(schema.putArray("enum")::add);
    return schema;
  }

  private static ObjectNode anyOf(ObjectNode... alternatives) {
    ObjectNode schema = object();
    schema.putArray("anyOf").addAll(List.of(alternatives));
    return schema;
  }

  private static ObjectNode typed(String... types) {
    ObjectNode schema = object();
    ArrayNode list = schema.putArray("type");
    List.of(types).forEach(list::add);
    return schema;
  }

  private static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }
}
