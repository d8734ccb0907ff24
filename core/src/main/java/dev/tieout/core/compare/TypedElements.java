package dev.tieout.core.compare;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonToken;
import dev.tieout.core.access.RowSink;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.rules.JsonText;
import dev.tieout.core.rules.Numbers;
import dev.tieout.core.rules.Rule.Form;
import dev.tieout.core.side.Side;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts each element of a nested value through the rule of its own type. */
final class TypedElements implements JsonText.Elements {
  private final ColumnPair pair;
  private final Side side;

  /** In a JSON column, 1 and "1" are two values, whatever the other side's elements are. */
  private final boolean inJson;

  private final Map<String, TypedElements> parts = new HashMap<>();
  private final @Nullable RowSink sink;
  private String compared = "";

  TypedElements(ColumnPair pair, Side side) {
    this(pair, side, pair.on(side).type().kind() == Kind.JSON);
  }

  private TypedElements(ColumnPair pair, Side side, boolean inJson) {
    this.pair = pair;
    this.side = side;
    this.inJson = inJson;
    pair.rule()
        .parts()
        .forEach(part -> parts.put(part.name(), new TypedElements(part, side, inJson)));
    sink =
        pair.rule().form() == Form.JSON || pair.rule().form() == Form.PRINTED
            ? null
            : ComparedText.sink(List.of(pair), side, row -> compared = requireNonNull(row.get(0)));
  }

  @Override
  public JsonText.Elements member(String name) {
    JsonText.Elements part = parts.getOrDefault(name, parts.get(""));
    return part == null ? UNTYPED : part;
  }

  @Override
  public @Nullable String scalar(JsonToken token, String text) throws IOException {
    if (sink == null) {
      return member("").scalar(token, text);
    }
    ColumnType type = pair.on(side).type();
    boolean bare = token != JsonToken.VALUE_STRING;
    if (inJson && (bare != type.numeric() || (token.isBoolean() && type.kind() != Kind.BOOLEAN))) {
      return null;
    }
    JsonText.quoted(text); // refuses half a surrogate pair
    WrittenValues.read(text, type.kind(), pair.rule().zone(side), sink.column(0));
    sink.endRow();
    return pair.rule().numeric() && Numbers.parse(compared) != null
        ? compared
        : JsonText.quoted(compared);
  }
}
