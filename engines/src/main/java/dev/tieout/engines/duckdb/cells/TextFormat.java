package dev.tieout.engines.duckdb.cells;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.failure.UnclearFile;
import dev.tieout.core.json.Labelled;
import dev.tieout.core.suite.keys.Key;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a CSV file is written. What is not said is taken from the file, where that is certain. */
public record TextFormat(
    @Key("What stands between cells: a character, or the word tab.") @Nullable String delimiter,
    @Key(value = "The character set, such as windows-1252 or utf-16.", fallback = "utf-8")
        String encoding,
    @Key(value = "Whether a line names the columns.", fallback = "true") boolean header,
    @Key(value = "The line of the header; 0 to look for it.", fallback = "0", max = 1000)
        int headerLine,
    @Key("What stands before a number's fraction.") @Nullable Separator decimalSeparator,
    @Key("How dates are written, such as %d/%m/%Y.") @Nullable String dateFormat,
    @Key("Unquoted text that means NULL, as an empty cell does.") @Nullable String nullText) {

  public boolean guessesHeader() {
    return header && headerLine == 0;
  }

  public Charset charset() {
    try {
      return Charset.forName(encoding.strip().replaceFirst("(?i)^latin-1$", "latin1"));
    } catch (IllegalArgumentException e) {
      throw new Failure(encoding + " is no known encoding, such as windows-1252 or utf-16");
    }
  }

  public TextFormat with(String otherDelimiter) {
    return new TextFormat(
        otherDelimiter, encoding, header, headerLine, decimalSeparator, dateFormat, nullText);
  }

  /** For text that is no CSV file's: only its dates can be spelt in more than one way. */
  public TextFormat ofDatesAlone() {
    return new TextFormat(null, encoding, false, 0, null, dateFormat, "");
  }

  public static UnclearFile wrongEncoding(Path file, Charset charset) {
    return new UnclearFile(
        file + " is not text in the encoding " + charset.name(),
        Stream.of(
                new UnclearFile.Remedy(
                    "If Excel saved it as CSV in the West", "encoding", "windows-1252"),
                new UnclearFile.Remedy("If it was saved as Unicode text", "encoding", "utf-16"))
            .filter(remedy -> !remedy.value().equalsIgnoreCase(charset.name()))
            .toList());
  }

  /** The two decimal separators. */
  public enum Separator implements Labelled {
    POINT,
    COMMA
  }
}
