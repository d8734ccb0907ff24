package dev.tieout.core.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON document as compared text: members sorted, no white space, numbers by value. */
public final class JsonText {
  private static final int MAX_PLAIN_EXPONENT = 30;
  private static final JsonFactory PARSERS =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  /** The types of a nested value's elements, where JSON alone cannot tell which are equal. */
  public interface Elements {
    Elements UNTYPED =
        new Elements() {
          @Override
          public Elements member(String name) {
            return this;
          }

          @Override
          public @Nullable String scalar(JsonToken token, String text) {
            return null;
          }
        };

    Elements member(String name);

    /** The element as JSON, or null if it is to stay as it is. */
    @Nullable String scalar(JsonToken token, String text) throws IOException;
  }

  private JsonText() {}

  public static String canonical(String text) {
    return canonical(text, Elements.UNTYPED, false);
  }

  /** Text that is not one well-formed document stays as it is, so it equals only itself. */
  public static String canonical(String text, Elements elements, boolean anyOrder) {
    try (JsonParser parser = PARSERS.createParser(text)) {
      if (parser.nextToken() == null) {
        return text;
      }
      String document = value(parser, elements, anyOrder);
      return parser.nextToken() == null ? document : text;
    } catch (IOException | NumberFormatException | ArithmeticException e) {
      return text;
    }
  }

  private static String value(JsonParser parser, Elements types, boolean anyOrder)
      throws IOException {
    JsonToken token = parser.currentToken();
    List<String> inside = new ArrayList<>();
    if (token == JsonToken.START_OBJECT) {
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String name = parser.getText();
        parser.nextToken();
        inside.add(quoted(name) + ":" + value(parser, types.member(name), false));
      }
      inside.sort(null);
      return "{" + String.join(",", inside) + "}";
    }
    if (token == JsonToken.START_ARRAY) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        inside.add(value(parser, types, false));
      }
      if (anyOrder) {
        inside.sort(null);
      }
      return "[" + String.join(",", inside) + "]";
    }
    String typed = token == JsonToken.VALUE_NULL ? null : types.scalar(token, parser.getText());
    if (typed != null) {
      return typed;
    }
    if (token.isNumeric()
        && Character.isDigit(parser.getText().charAt(parser.getTextLength() - 1))) {
      BigDecimal number = parser.getDecimalValue().stripTrailingZeros();
      return Math.abs((long) number.scale()) > MAX_PLAIN_EXPONENT
          ? number.toString()
          : number.toPlainString();
    }
    return token == JsonToken.VALUE_STRING ? quoted(parser.getText()) : parser.getText();
  }

  public static String quoted(String text) throws IOException {
    if (!UTF_8.newEncoder().canEncode(text)) {
      // Every lone surrogate would turn into the same question mark.
      throw new IOException("a string holds half a surrogate pair");
    }
    return '"' + String.valueOf(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
