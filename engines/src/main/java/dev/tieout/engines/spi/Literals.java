package dev.tieout.engines.spi;

import com.fasterxml.jackson.core.JsonToken;
import dev.tieout.core.compare.WrittenValues;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.rules.JsonText;
import dev.tieout.core.rules.Numbers;
import dev.tieout.core.writing.Cell;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes values as SQL that means the same to every client. */
public final class Literals {
  /**
   * Clients take a backslash, {@code &}, {@code $} and {@code <%} for their own, even in quotes.
   */
  private static final String UNSAFE = "[[^ -~]\\\\&$<]";

  private static final Pattern ASCII_PIECES = pieces(UNSAFE);

  /** Engines limit how deep an expression may nest. */
  private static final int JOINED_AT_ONCE = 50;

  private Literals() {}

  /** Finds each character of the class, as group 1, and each run of others. */
  public static Pattern pieces(String characterClass) {
    return Pattern.compile("(" + characterClass + ")|[^" + characterClass + "]++");
  }

  public static String ascii(Syntax syntax, String text) {
    return inPieces(syntax, text, ASCII_PIECES, syntax::textLiteral);
  }

  /** A text whose {@link #pieces} are joined, the single characters given by their code. */
  public static String inPieces(
      Syntax syntax, String text, Pattern pieces, UnaryOperator<String> quoted) {
    List<String> parts =
        pieces
            .matcher(text)
            .results()
            .map(
                piece ->
                    piece.group(1) == null
                        ? quoted.apply(piece.group())
                        : syntax.character(piece.group().codePointAt(0)))
            .toList();
    return parts.isEmpty() ? quoted.apply("") : joined(syntax, parts);
  }

  private static String joined(Syntax syntax, List<String> parts) {
    if (parts.size() <= JOINED_AT_ONCE) {
      return parts.size() == 1 ? parts.get(0) : syntax.concatenated(parts);
    }
    int middle = parts.size() / 2;
    return syntax.concatenated(
        List.of(
            joined(syntax, parts.subList(0, middle)),
            joined(syntax, parts.subList(middle, parts.size()))));
  }

  /** The standard's escape of one character. */
  public static String unicode(int codePoint) {
    return "U&'\\+" + HexFormat.of().withUpperCase().toHexDigits(codePoint).substring(2) + "'";
  }

  /** With an exponent, which makes it a double and no decimal. */
  public static String approximate(double number) {
    String text = new Cell.Floating(number, false).text();
    return text.contains("E") ? text : text + "E0";
  }

  /** A cell as the text that its column reads, with {@code era} after a year before the first. */
  public static String printed(Cell cell, ColumnType type, String utc, String era) {
    if (!(cell instanceof Cell.Moment moment)) {
      return wellFormed(cell).text();
    }
    return moment.text(type.kind() != Kind.DATE)
        + (type.kind() == Kind.INSTANT ? utc : "")
        + (moment.time().getYear() < 1 ? era : "");
  }

  /** Decoding would put a question mark in the place of such bytes. */
  public static Cell wellFormed(Cell cell) {
    if (cell instanceof Cell.Text text && !text.isWellFormed()) {
      throw new Failure("a text is not valid UTF-8, so it cannot be written as it is");
    }
    return cell;
  }

  /**
   * A nested value as JSON in which each element of a known type is a string, as its type reads it.
   * A number would pass through a double, and engines spell bytes differently.
   */
  public static String elements(
      Cell.Nested value, ColumnType type, Function<byte[], String> bytes) {
    return JsonText.canonical(value.text(), new Spelt(type, bytes), false);
  }

  private record Spelt(ColumnType type, Function<byte[], String> bytes)
      implements JsonText.Elements {
    @Override
    public JsonText.Elements member(String name) {
      return type.parts().stream()
          .filter(part -> part.name().equals(name) || part.name().isEmpty())
          .<JsonText.Elements>map(part -> new Spelt(part.type(), bytes))
          .findFirst()
          .orElse(UNTYPED);
    }

    @Override
    public @Nullable String scalar(JsonToken token, String text) throws IOException {
      if (type.kind() == Kind.NESTED) {
        return member("").scalar(token, text);
      }
      if (type.kind() == Kind.JSON || type.kind() == Kind.OTHER) {
        return null;
      }
      BigDecimal number = type.whole() ? Numbers.parse(text) : null;
      return JsonText.quoted(
          type.kind() == Kind.BINARY
              ? bytes.apply(WrittenValues.bytes(text))
              : number == null ? text : Numbers.plain(number));
    }
  }
}
