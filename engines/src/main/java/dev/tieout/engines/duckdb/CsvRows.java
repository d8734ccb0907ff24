package dev.tieout.engines.duckdb;

import static java.util.stream.Collectors.joining;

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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Queries over the rows of a CSV file as text, in columns c0, c1 and so on. */
record CsvRows(
    FileDialect dialect,
    Session session,
    Path path,
    TextFormat format,
    CsvText text,
    CsvLayout layout) {
  private static final Pattern LINE = Pattern.compile("CSV Error on Line: (\\d+)");
  private static final Pattern WIDTH =
      Pattern.compile("Expected Number of Columns: \\d+ Found: (\\d+)");

  /** A cell, by its row below the header. */
  record Cell(long row, CsvColumn column, String text) {}

  static String cell(int index) {
    return "c" + index;
  }

  /** The table function that reads every row, blank ones too. */
  String all() {
    String columns = indexes().mapToObj(i -> cell(i) + ": 'VARCHAR'").collect(joining(", "));
    String nulls = format.nullText() == null ? "" : ", " + dialect.textLiteral(format.nullText());
    return ("read_csv(%s, auto_detect = false, delim = %s, quote = '\"', escape = '\"', skip = %s,"
            + " header = %s, columns = {%s}, nullstr = [''%s], allow_quoted_nulls = false,"
            + " strict_mode = true, hive_partitioning = false)")
        .formatted(
            dialect.csvSource(),
            dialect.textLiteral(layout.delimiter()),
            layout.above().size(),
            format.header(),
            columns,
            nulls);
  }

  /** The condition that a row is not blank. */
  String filled() {
    return "coalesce(" + indexes().mapToObj(CsvRows::cell).collect(joining(", ")) + ") IS NOT NULL";
  }

  /** Aggregates over every row, as text. */
  List<@Nullable String> totals(List<String> aggregates) throws SQLException {
    return firstRow("SELECT " + String.join(", ", aggregates) + " FROM " + all());
  }

  /** The first cell of these columns that meets its condition. */
  Optional<Cell> first(List<CsvColumn> columns, Function<CsvColumn, String> condition)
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
            ("SELECT min(n), min(i), min(cells[i + 1]) FROM (SELECT n, %s AS i, %s AS cells FROM"
                    + " (SELECT row_number() OVER () AS n, * FROM %s) WHERE i IS NOT NULL LIMIT 1)")
                .formatted(which, cells, all()));
    return Optional.ofNullable(found.get(0))
        .map(
            row ->
                new Cell(
                    Long.parseLong(row),
                    columns.get(Integer.parseInt("" + found.get(1))),
                    "" + found.get(2)));
  }

  private IntStream indexes() {
    return IntStream.range(0, layout.names().size());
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
    Matcher line = LINE.matcher(message);
    Matcher width = WIDTH.matcher(message);
    String problem;
    if (message.contains("Invalid unicode")) {
      throw text.wrongEncoding();
    } else if (width.find()) {
      int expected = layout.names().size();
      problem =
          (Integer.parseInt(width.group(1)) > expected ? "has more" : "has fewer")
              + " cells than the table's "
              + expected
              + " columns, with "
              + (layout.delimiter().equals("\t") ? "tabs" : "'" + layout.delimiter() + "'")
              + " between them; remove a line that is no row, and quote a cell that holds the delimiter";
    } else if (message.contains("unterminated quote")) {
      problem = "has a quote that does not pair up; inside a quoted cell, a quote is written twice";
    } else if (message.contains("Maximum line size")) {
      problem = "is longer than the limit of 2 MB";
    } else if (message.contains("state machine reached an invalid state")) {
      problem =
          "ends otherwise than the first, or has a stray quote; save it with one kind of line end";
    } else {
      return error;
    }
    String where = line.find() ? "line " + line.group(1) : "a line";
    throw new UnclearFile(path + ": " + where + " " + problem, List.of());
  }
}
