package dev.tieout.engines.duckdb.files;

import static java.util.stream.Collectors.joining;

import dev.tieout.core.failure.Failure;
import dev.tieout.engines.spi.Syntax;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Parts of a table that are so alike that one call of DuckDB reads them all.
 *
 * @param opened the files that the call opens: the parts' own, or copies
 * @param from the call, and any condition on its rows
 * @param place SQL for the place of a row's part in {@code parts}
 * @param columns SQL for each column, by its name
 */
record Batch(
    List<Part> parts, List<Path> opened, String from, String place, Map<String, String> columns) {
  static final String FILE_INDEX = "CAST(file_index AS BIGINT)";

  /** Each takes a branch of one query, and DuckDB's queries have a greatest depth. */
  private static final int MOST = 400;

  /** What a call names its columns, whatever the files do. */
  static String stored(int index) {
    return "f" + index;
  }

  static void checkCount(int batches, Part first) {
    if (batches > MOST) {
      throw new Failure(
          "the files beside "
              + first.file()
              + " have more than the limit of "
              + MOST
              + " different sets of columns");
    }
  }

  /** DuckDB takes every path as a pattern, and would read data1.csv for data[1].csv. */
  static String pattern(Path file) {
    return file.toString().replaceAll("[\\[*?]", "[$0]");
  }

  static String list(List<Path> files, Syntax sql) {
    return files.stream()
        .map(Batch::pattern)
        .map(sql::textLiteral)
        .collect(joining(", ", "[", "]"));
  }

  /** SQL for the text that a row's part has in a partition column. */
  String partitionValue(String column, Syntax sql) {
    return parts.stream()
        .map(
            part ->
                part.partition().entrySet().stream()
                    .filter(
                        value ->
                            value.getKey().equalsIgnoreCase(column) && value.getValue() != null)
                    .map(value -> sql.textLiteral(value.getValue()))
                    .findFirst()
                    .orElse("NULL"))
        .collect(joining(", ", "CAST([", "] AS VARCHAR[])[" + place + " + 1]"));
  }

  /** Of a column that these files hold, and that folders give too. */
  void requireFolders(String column) {
    for (Part part : parts) {
      if (part.partition().keySet().stream().noneMatch(column::equalsIgnoreCase)) {
        throw new Failure(
            part.file()
                + " holds the column "
                + column
                + ", which other parts take from their folders; compare them apart");
      }
    }
  }

  Batch with(Map<String, String> others) {
    return new Batch(parts, opened, from, place, others);
  }
}
