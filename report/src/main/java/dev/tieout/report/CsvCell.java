package dev.tieout.report;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A cell of RFC 4180 CSV that no spreadsheet runs. NULL is empty; empty text is {@code ""}. */
public final class CsvCell {
  private static final Pattern NUMBER = Pattern.compile("-\\d+(\\.\\d+)?([eE][+-]?\\d+)?");
  private static final String FORMULA_STARTS = "=+-@'\uFF1D\uFF0B\uFF0D\uFF20";
  private static final String NEEDS_QUOTES = ",;\"\r\n\t";

  private CsvCell() {}

  public static void append(StringBuilder line, @Nullable String value) {
    if (value == null) {
      return;
    }
    String text = couldRun(value) ? "'" + value : value;
    if (text.isEmpty() || StringUtils.containsAny(text, NEEDS_QUOTES)) {
      line.append('"').append(text.replace("\"", "\"\"")).append('"');
    } else {
      line.append(text);
    }
  }

  // An apostrophe is guarded too, so that dropping one leading apostrophe restores any value.
  private static boolean couldRun(String value) {
    String text = value.stripLeading();
    return !text.isEmpty()
        && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0
        && !NUMBER.matcher(value).matches();
  }
}
