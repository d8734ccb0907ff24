package dev.tieout.core.delta;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Says what a Delta table holds, by its log. It reads no row. */
public interface DeltaLog {
  /** The folder that makes its parent a Delta table. */
  String FOLDER = "_delta_log";

  /** One version of a table. */
  record Version(List<Field> fields, List<String> partitionColumns, List<DataFile> files) {}

  /**
   * A column, or a part of one.
   *
   * @param stored its name in the data files, and among their partition values
   * @param id null unless the data files know it by this number instead
   * @param type as the log spells it, such as {@code long}, {@code decimal(9,2)} or {@code struct}
   * @param parts a struct's fields, an array's element, or a map's key and value
   */
  record Field(String name, String stored, @Nullable Integer id, String type, List<Field> parts) {}

  /** A Parquet file of the table. */
  record DataFile(
      Path path,
      long size,
      Map<String, @Nullable String> partition,
      @Nullable DeletedRows deleted) {}

  /**
   * A deletion vector.
   *
   * @param id differs between any two
   * @param positions of the rows in their file, from 0
   */
  record DeletedRows(String id, IOSupplier<long[]> positions) {}

  /** The latest version, or the last one that was committed by then. */
  Version read(Path table, @Nullable Instant asOf) throws IOException;
}
