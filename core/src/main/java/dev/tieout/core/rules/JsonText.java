package dev.tieout.core.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A JSON document as compared text: members sorted, no white space, numbers by value. */
public final class JsonText {
  private static final int MAX_PLAIN_EXPONENT = 30;
  private static final JsonFactory PARSERS =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private JsonText() {}

  /** Text that is not one well-formed document stays as it is, so it equals only itself. */
  public static String canonical(String text) {
    try (JsonParser parser = PARSERS.createParser(text)) {
      if (parser.nextToken() == null) {
        return text;
      }
      String document = value(parser);
      return parser.nextToken() == null ? document : text;
    } catch (IOException | NumberFormatException | ArithmeticException e) {
      return text;
    }
  }

  private static String value(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      List<String> members = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String name = quoted(parser.getText());
        parser.nextToken();
        members.add(name + ":" + value(parser));
      }
      members.sort(null);
      return "{" + String.join(",", members) + "}";
    }
    if (token == JsonToken.START_ARRAY) {
      StringJoiner elements = new StringJoiner(",", "[", "]");
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        elements.add(value(parser));
      }
      return elements.toString();
    }
    if (token.isNumeric()) {
      BigDecimal number = parser.getDecimalValue().stripTrailingZeros();
      return Math.abs((long) number.scale()) > MAX_PLAIN_EXPONENT
          ? number.toString()
          : number.toPlainString();
    }
    return token == JsonToken.VALUE_STRING ? quoted(parser.getText()) : parser.getText();
  }

  private static String quoted(String text) throws IOException {
    if (!UTF_8.newEncoder().canEncode(text)) {
      // Every lone surrogate would turn into the same question mark.
      throw new IOException("a string holds half a surrogate pair");
    }
    return '"' + String.valueOf(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
