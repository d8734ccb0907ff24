package dev.tieout.engines.files;

import dev.tieout.core.rules.ColumnType;

/**
 * A column of a CSV file.
 *
 * @param cell its name in {@link CsvRows}
 * @param wanted the type that its text is to be read as
 */
record CsvColumn(String name, String cell, ColumnType wanted) {

  /** The text without the spaces around it, and NULL if nothing else is there. */
  String trimmed() {
    return "nullif(trim(" + cell + "), '')";
  }

  /** The trimmed text where it has this shape, and else NULL. */
  String shaped(String regex) {
    return "CASE WHEN " + matches(regex) + " THEN " + trimmed() + " END";
  }

  String matches(String regex) {
    return "regexp_full_match(" + trimmed() + ", '" + regex.replace("'", "''") + "')";
  }
}
