package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tieout.core.json.Labelled;
import java.util.List;

/**
 * What a verdict is about.
 *
 * @param columns the compared columns, by their source names and in the source's order
 */
public record Coverage(List<String> columns, LeftOut leftOut, Rows rows) {

  /** Which rows were compared. */
  public enum Rows implements Labelled {
    ALL,
    /** A {@code where}, a {@code query}, a cutoff or a row policy applied. */
    FILTERED,
    /** Only the keys that differed in an earlier run were read. */
    LISTED
  }

  /**
   * Each side's columns that were not compared.
   *
   * @param orMore a database lists only the columns that its user may read, so it may have others
   */
  public record LeftOut(
      List<String> source,
      List<String> target,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean orMore) {}

  /** The coverage in figures: {@code compared} of the source's {@code columns}. */
  public record Extent(int compared, int columns, boolean orMore, Rows rows) {
    public boolean hasAllColumns() {
      return compared == columns && !orMore;
    }

    public boolean whole() {
      return hasAllColumns() && rows == Rows.ALL;
    }
  }

  public Extent extent() {
    return new Extent(
        columns.size(), columns.size() + leftOut.source().size(), leftOut.orMore(), rows);
  }
}
