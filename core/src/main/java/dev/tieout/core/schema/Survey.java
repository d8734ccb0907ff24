package dev.tieout.core.schema;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tieout.core.failure.UnclearFile;
import dev.tieout.core.json.Labelled;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a look at both sides of a reconciliation found, as far as it got.
 *
 * @param columns the names of all of them; null if a side cannot be read
 * @param key the one that was given, else a primary key or unique index that both sides' columns
 *     have
 * @param numbers the compared columns outside the key that are numbers on both sides; null if the
 *     types cannot be read
 * @param discovery all that a survey in mode structure has, unless it met an obstacle
 * @param loader what a loader added to the target; {@code columns} leaves these out
 */
public record Survey(
    @Nullable Both<List<String>> columns,
    List<String> key,
    @Nullable List<Numeric> numbers,
    @Nullable Obstacle obstacle,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Discovery discovery,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable LoaderColumns loader) {

  /** A column by its source name, and whether either side holds it as floating point. */
  public record Numeric(String column, boolean floating) {}

  /**
   * Why a run would fail. The message fits the reporting level.
   *
   * @param nearestTable what a table that is not there was probably meant to be
   * @param remedies the settings that would settle an unclear file
   */
  public record Obstacle(
      Cause cause,
      @Nullable Side side,
      String message,
      @Nullable String nearestTable,
      List<UnclearFile.Remedy> remedies) {}

  /** The obstacles that a client can advise on. */
  public enum Cause implements Labelled {
    CERTIFICATE,
    PASSWORD,
    TABLE,
    WHERE,
    FILE,
    OTHER
  }
}
