package dev.tieout.engines.duckdb.cells;

import dev.tieout.core.failure.UnclearFile;
import dev.tieout.engines.spi.Session;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Queries over cells of text: those of some files, or the names of their folders.
 *
 * @param view has the cells, and in {@code part} the place of each row's file in {@code files}
 * @param partIn the file that an error of DuckDB's is about
 */
public record CellRows(
    Session session,
    String view,
    List<Path> files,
    boolean ofFolders,
    TextFormat format,
    String delimiter,
    Function<String, Path> partIn) {
  private static final Pattern LINE = Pattern.compile("CSV Error on Line: (\\d+)");
  private static final Pattern WIDTH =
      Pattern.compile("Expected Number of Columns: (\\d+) Found: (\\d+)");

  /** A cell, by its row among those of all the files. */
  record Cell(long row, int part, CellColumn column, String text) {}

  /** Aggregates over every row, as text. */
  public List<@Nullable String> totals(List<String> aggregates) throws SQLException {
    return aggregates.isEmpty()
        ? List.of()
        : firstRow("SELECT " + String.join(", ", aggregates) + " FROM " + view);
  }

  /** The first cell of these columns that meets its condition. */
  Optional<Cell> first(List<CellColumn> columns, Function<CellColumn, String> condition)
      throws SQLException {
    if (columns.isEmpty()) {
      return Optional.empty();
    }
    StringJoiner which = new StringJoiner(" ", "CASE ", " END");
    StringJoiner cells = new StringJoiner(", ", "[", "]");
    for (int i = 0; i < columns.size(); i++) {
      which.add("WHEN " + condition.apply(columns.get(i)) + " THEN " + i);
      cells.add(columns.get(i).cell());
    }
    // In an aggregate, because the driver would end a streamed result at an error without a word.
    List<@Nullable String> found =
        firstRow(
            ("SELECT min(n), min(part), min(i), min(cells[i + 1]) FROM (SELECT n, part, %s AS i, %s AS cells"
                    + " FROM %s WHERE i IS NOT NULL LIMIT 1)")
                .formatted(which, cells, numbered()));
    return Optional.ofNullable(found.get(0))
        .map(
            row ->
                new Cell(
                    Long.parseLong(row),
                    Integer.parseInt("" + found.get(1)),
                    columns.get(Integer.parseInt("" + found.get(2))),
                    "" + found.get(3)));
  }

  /** Where the cell is, in words. */
  String place(Cell cell) throws SQLException {
    Path file = files.get(cell.part());
    if (ofFolders) {
      return file + ": the folder of column " + cell.column().name();
    }
    long before =
        cell.part() == 0
            ? 0
            : Long.parseLong(
                ""
                    + firstRow("SELECT count(*) FROM " + view + " WHERE part < " + cell.part())
                        .get(0));
    return "%s: column %s in row %s%s"
        .formatted(
            file,
            cell.column().name(),
            cell.row() - before,
            format.header() ? " below the header" : "");
  }

  /** Stands for all the files in a message. */
  String path() {
    return files.get(0) + (files.size() > 1 ? " and the other parts" : "");
  }

  private String numbered() {
    return "(SELECT row_number() OVER () AS n, * FROM " + view + ")";
  }

  private List<@Nullable String> firstRow(String sql) throws SQLException {
    try {
      return session.firstRow(sql);
    } catch (SQLException e) {
      throw explained(e);
    }
  }

  /** DuckDB's own messages quote the line, and advise options that would drop it. */
  private SQLException explained(SQLException error) {
    String message = String.valueOf(error.getMessage());
    Path file = partIn.apply(message);
    Matcher line = LINE.matcher(message);
    Matcher width = WIDTH.matcher(message);
    String problem;
    if (message.contains("Invalid unicode")) {
      throw TextFormat.wrongEncoding(file, format.charset());
    } else if (width.find()) {
      int expected = Integer.parseInt(width.group(1));
      problem =
          (Integer.parseInt(width.group(2)) > expected ? "has more" : "has fewer")
              + " cells than the table's "
              + expected
              + " columns, with "
              + (delimiter.equals("\t") ? "tabs" : "'" + delimiter + "'")
              + " between them; remove a line that is no row, and quote a cell that holds the delimiter";
    } else if (message.contains("unterminated quote")
        || message.contains("state machine reached an invalid state")) {
      problem = "has a quote that does not pair up; inside a quoted cell, a quote is written twice";
    } else if (message.contains("Maximum line size")) {
      problem = "is longer than the limit of 2 MB";
    } else {
      return error;
    }
    String where = line.find() ? "line " + line.group(1) : "a line";
    throw new UnclearFile(file + ": " + where + " " + problem, List.of());
  }
}
