package dev.tieout.engines.duckdb;

import dev.tieout.core.json.Labelled;
import dev.tieout.core.suite.keys.Key;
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

  /** The two decimal separators. */
  public enum Separator implements Labelled {
    POINT,
    COMMA
  }
}
