package dev.tieout.core.access;

import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.suite.Dataset;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Files whose cells, or whose folders' names, may be text with no type of its own. */
public interface TextFile {

  /** Whether the suite left it to tieout to find the line that names the columns. */
  boolean headerIsGuessed();

  /** The columns that hold only numbers or only dates, by name. */
  Map<String, ColumnType> guessTypes();

  /**
   * Describes the file with these columns read as values of these types, with no digit lost.
   *
   * @param cutTimes the columns whose digits past the microsecond the suite does not compare
   * @param showsValues whether a message may quote a cell
   * @throws UnclearFile if a cell is no such value, or could be either of two
   */
  Queries.Description readAs(
      Dataset dataset,
      Map<String, ColumnType> types,
      Predicate<String> cutTimes,
      boolean showsValues,
      Consumer<String> warnings);
}
