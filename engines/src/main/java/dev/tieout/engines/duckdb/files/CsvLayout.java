package dev.tieout.engines.duckdb.files;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.tieout.core.failure.UnclearFile;
import dev.tieout.core.failure.UnclearFile.Remedy;
import dev.tieout.engines.duckdb.cells.TextFormat;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;

/**
 * Where a CSV file's table starts, and what divides its cells. DuckDB's own guess is not used: it
 * drops the first rows without a word if later ones are wider.
 *
 * @param above the rows above the header, or above the first row where there is no header
 * @param names empty text for a column that the header leaves without one
 * @param padded whether a space stands before each name but the first
 */
record CsvLayout(String delimiter, List<Row> above, List<String> names, boolean padded) {
  /** Of two that divide the rows alike, the earlier wins. */
  private static final List<String> DELIMITERS = List.of("\t", "; ", ";", ", ", ",", "|");

  private static final int SAMPLE_ROWS = 50;

  /** A row's cells, and the line on which it starts. */
  record Row(int line, List<String> cells) {
    /** The place of its last cell that is not blank. */
    int extent() {
      return IntStream.rangeClosed(1, cells.size())
          .filter(place -> !cells.get(place - 1).isBlank())
          .max()
          .orElse(0);
    }
  }

  static CsvLayout of(String head, TextFormat format, Path path) {
    String delimiter =
        format.delimiter() == null
            ? likeliestDelimiter(head, format.headerLine(), path)
            : format.delimiter().replaceFirst("(?i)^(tab|\\\\t)$", "\t");
    if (delimiter.isEmpty() || StringUtils.containsAny(delimiter, "\"\r\n")) {
      throw new UnclearFile(
          path + ": a delimiter cannot be empty, or hold a quote or a line end", List.of());
    }
    List<Row> rows = rows(head, delimiter, format.headerLine());
    List<Row> table = filledFrom(format.headerLine(), rows);
    if (table.isEmpty()) {
      String where = format.headerLine() > 1 ? " from line " + format.headerLine() : "";
      throw new UnclearFile(path + " is empty" + where, List.of());
    }
    boolean search = format.header() && format.headerLine() == 0;
    int extent = search ? usual(table, Row::extent) : 0;
    Row first = table.stream().filter(row -> row.extent() >= extent).findFirst().orElseThrow();
    if (!first.equals(table.get(0)) && first.cells().stream().anyMatch(CsvLayout::looksLikeValue)) {
      throw new UnclearFile(
          path + ": it is not clear where the table starts",
          List.of(
              new Remedy(
                  "If the first line is the header", "header_line", "" + table.get(0).line()),
              new Remedy("If the first full line is", "header_line", "" + first.line()),
              new Remedy("If the file has no header", "header", "false")));
    }
    List<String> names =
        format.header()
            ? first.cells().stream().map(name -> name.replaceAll("[\\h\\v]+", " ").strip()).toList()
            : IntStream.rangeClosed(1, first.cells().size()).mapToObj(n -> "column" + n).toList();
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < names.size(); i++) {
      if (!names.get(i).isEmpty() && !seen.add(names.get(i).toLowerCase(Locale.ROOT))) {
        throw new UnclearFile(
            path
                + ": column "
                + (i + 1)
                + " has the name of an earlier one, on line "
                + first.line(),
            List.of(new Remedy("If the file has no header", "header", "false")));
      }
    }
    boolean padded =
        format.header()
            && names.size() > 1
            && head.lines()
                .skip(first.line() - 1L)
                .limit(1)
                .anyMatch(
                    line -> StringUtils.countMatches(line, delimiter + " ") == names.size() - 1);
    return new CsvLayout(delimiter, rows.subList(0, rows.indexOf(first)), names, padded);
  }

  static boolean looksLikeValue(String cell) {
    return cell.matches("[-+\\s]*\\d[-\\d.,:/ ]*");
  }

  private static String likeliestDelimiter(String head, int fromLine, Path path) {
    if (path.toString().matches("(?is).*\\.(tsv|tab)(" + Codec.ENDING + ")?")
        && head.contains("\t")) {
      return "\t";
    }
    String best = ",";
    long bestScore = 0;
    for (String delimiter : DELIMITERS) {
      List<Row> rows = filledFrom(fromLine, rows(head, delimiter, fromLine));
      int width = usual(rows, row -> row.cells().size());
      long even = rows.stream().filter(row -> row.cells().size() == width).count();
      long score = even * Integer.MAX_VALUE + width;
      if (width > 1 && score > bestScore) {
        best = delimiter;
        bestScore = score;
      }
    }
    return best;
  }

  private static List<Row> filledFrom(int line, List<Row> rows) {
    return rows.stream().filter(row -> row.line() >= line && row.extent() > 0).toList();
  }

  /** The most frequent size; of two, the larger. */
  private static int usual(List<Row> rows, ToIntFunction<Row> size) {
    return rows.stream().collect(groupingBy(size::applyAsInt, counting())).entrySet().stream()
        .max(
            Map.Entry.<Integer, Long>comparingByValue()
                .thenComparing(Map.Entry::getKey, Comparator.naturalOrder()))
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  private static List<Row> rows(String head, String delimiter, int fromLine) {
    List<Row> rows = new ArrayList<>();
    CSVParser parser = Uncheck.get(() -> CsvText.parser(new StringReader(head), delimiter));
    int line = 1;
    for (Iterator<CSVRecord> each = parser.iterator();
        rows.size() < fromLine + SAMPLE_ROWS && each.hasNext(); ) {
      rows.add(new Row(line, each.next().toList()));
      line = (int) parser.getCurrentLineNumber() + 1;
    }
    return rows;
  }
}
