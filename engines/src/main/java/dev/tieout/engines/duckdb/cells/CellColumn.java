package dev.tieout.engines.duckdb.cells;

import dev.tieout.core.rules.ColumnType;

/**
 * A column of text.
 *
 * @param cell its name in {@link CellRows}
 * @param wanted the type that its text is to be read as
 */
public record CellColumn(String name, String cell, ColumnType wanted) {

  /** The text without the spaces around it, and NULL if nothing else is there. */
  String trimmed() {
    return "nullif(trim(" + cell + "), '')";
  }

  /** The trimmed text where it has this shape, and else NULL. */
  String shaped(String regex) {
    return "CASE WHEN " + matches(regex) + " THEN " + trimmed() + " END";
  }

  /** A short cut for the cells that have this shape as they stand, since trimming is slow. */
  String shortCut(String regex, String quick, String general) {
    return "CASE WHEN regexp_full_match(%s, '%s') THEN %s ELSE %s END"
        .formatted(cell, regex, quick, general);
  }

  String matches(String regex) {
    return "regexp_full_match(" + trimmed() + ", '" + regex.replace("'", "''") + "')";
  }
}
