package dev.tieout.engines.duckdb.cells;

import dev.tieout.core.failure.UnclearFile;
import dev.tieout.core.failure.UnclearFile.Remedy;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.engines.duckdb.cells.CellRows.Cell;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Finds the spelling of a file's numbers, and that of its dates. One is taken only if every cell
 * fits it, and no other that fits says something else.
 */
record Spellings(CellRows rows, boolean showsValues) {
  private static final Set<String> NULL_TEXTS =
      Set.of("NULL", "null", "\\N", "NA", "N/A", "n/a", "#N/A", "None", "NaN", "nan");
  private static final int MAX_QUOTED_LENGTH = 60;

  Spelling ofNumbers(List<CellColumn> columns) throws SQLException {
    TextFormat.Separator given = rows.format().decimalSeparator();
    if (given != null) {
      return among(List.of(NumberSpelling.of(given)), columns);
    }
    // Where semicolons divide cells, 1.234 is as likely a whole number as not.
    boolean plain = !rows.delimiter().startsWith(";") && fits(NumberSpelling.PLAIN, columns);
    return plain
        ? NumberSpelling.PLAIN
        : among(List.of(NumberSpelling.POINT, NumberSpelling.COMMA), columns);
  }

  Spelling ofDates(List<CellColumn> columns) throws SQLException {
    String given = rows.format().dateFormat();
    if (given != null) {
      return among(List.of(new DateSpelling(given)), columns);
    }
    return fits(DateSpelling.ISO, columns) ? DateSpelling.ISO : among(DateSpelling.COMMON, columns);
  }

  /** The failure for a cell that is no value of its column's type. */
  UnclearFile misfit(Cell cell) throws SQLException {
    ColumnType type = cell.column().wanted();
    String text = cell.text().strip();
    String noun =
        noun(type)
            + (type.kind() == Kind.DATE && text.contains(":") ? " without a time of day" : "");
    String problem = place(cell) + " is not " + noun + ", as the other side's column is";
    if (NULL_TEXTS.contains(text) && rows.format().nullText() == null) {
      return new UnclearFile(
          problem, List.of(new Remedy("If " + text + " means NULL", "null_text", text)));
    }
    if (type.dated() && text.matches("\\d\\d?([/.-])\\d\\d?\\1\\d\\d( .*)?")) {
      String mark = text.replaceAll("\\d", "").substring(0, 1);
      return new UnclearFile(
          place(cell) + " is not a date with a year of four digits",
          List.of(
              new DateSpelling(String.join(mark, "%d", "%m", "%y")).remedy(),
              new DateSpelling(String.join(mark, "%m", "%d", "%y")).remedy()));
    }
    if (type.dated() && text.matches("\\d\\d?-\\p{Alpha}{3}-\\d\\d( .*)?")) {
      return new UnclearFile(
          place(cell) + " is not a date with a year of four digits",
          List.of(new DateSpelling("%d-%b-%y").remedy()));
    }
    if (type.dated() && text.matches("\\d{5}([.,]\\d+)?")) {
      return new UnclearFile(
          problem
              + "; if it is a spreadsheet's count of days, format the column as dates and save it again",
          List.of());
    }
    String advice = type.dated() ? "correct the cell, give the date format," : "correct the cell";
    return new UnclearFile(problem + "; " + advice + " or leave the column out", List.of());
  }

  private boolean fits(Spelling spelling, List<CellColumn> columns) throws SQLException {
    return rows.first(columns, spelling::misfits).isEmpty();
  }

  private Spelling among(List<? extends Spelling> candidates, List<CellColumn> columns)
      throws SQLException {
    List<Spelling> fitting = new ArrayList<>();
    List<Cell> misfits = new ArrayList<>();
    for (Spelling candidate : candidates) {
      rows.first(columns, candidate::misfits)
          .ifPresentOrElse(misfits::add, () -> fitting.add(candidate));
    }
    if (fitting.isEmpty()) {
      // The spelling that holds longest is the file's, and the cell that ends it is the odd one.
      Comparator<Cell> order =
          Comparator.comparingLong(Cell::row)
              .thenComparingInt(cell -> columns.indexOf(cell.column()));
      throw misfit(misfits.stream().max(order).orElseThrow());
    }
    Spelling chosen = fitting.get(0);
    for (Spelling rival : fitting.subList(1, fitting.size())) {
      Optional<Cell> disputed =
          rows.first(columns, column -> chosen.value(column) + " <> " + rival.value(column));
      if (disputed.isPresent()) {
        throw new UnclearFile(
            place(disputed.get())
                + " can be read in two ways, and no other cell shows which is meant",
            List.of(chosen.remedy(), rival.remedy()));
      }
    }
    return chosen;
  }

  private String place(Cell cell) throws SQLException {
    String text = cell.text();
    String cut =
        text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "…" : text;
    return rows.place(cell) + (showsValues ? ", \"" + cut + "\"," : "");
  }

  private static String noun(ColumnType type) {
    return switch (type.kind()) {
      case BOOLEAN -> "a boolean";
      case INTEGER, DECIMAL, SINGLE, DOUBLE -> "a number";
      case DATE -> "a date";
      case TIMESTAMP, INSTANT -> "a timestamp";
      case TIME -> "a time of day";
      case BINARY -> "binary, in hex";
      case TEXT, PADDED_TEXT, UUID, JSON, BITS, INTERVAL, NESTED, OTHER -> "text";
    };
  }
}
