package dev.tieout.delta;

import dev.tieout.core.delta.DeltaLog;
import dev.tieout.core.delta.DeltaLog.Field;
import dev.tieout.core.delta.DeltaLog.Version;
import io.delta.kernel.Snapshot;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.internal.util.ColumnMapping.ColumnMappingMode;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Has Delta Kernel replay a table's log. Kernel refuses the features that it does not know. */
public final class KernelLog implements DeltaLog {
  private static final String SCHEME = "file:";

  private final Engine engine = DefaultEngine.create(new Configuration());

  @Override
  public Version read(Path table, @Nullable Instant asOf) throws IOException {
    return kernel(() -> version(SCHEME + table, snapshot(SCHEME + table, asOf)));
  }

  private Snapshot snapshot(String table, @Nullable Instant asOf) {
    Snapshot latest = TableManager.loadSnapshot(table).build(engine);
    // Kernel refuses a time past the last commit, though the table was then as it is now.
    return asOf == null || asOf.toEpochMilli() >= latest.getTimestamp(engine)
        ? latest
        : TableManager.loadSnapshot(table).atTimestamp(asOf.toEpochMilli(), latest).build(engine);
  }

  private Version version(String table, Snapshot snapshot) throws IOException {
    List<DataFile> files = new ArrayList<>();
    try (CloseableIterator<FilteredColumnarBatch> batches =
        snapshot.getScanBuilder().build().getScanFiles(engine)) {
      while (batches.hasNext()) {
        try (CloseableIterator<Row> rows = batches.next().getRows()) {
          while (rows.hasNext()) {
            files.add(file(table, rows.next()));
          }
        }
      }
    }
    files.sort(Comparator.comparing(DataFile::path));
    return new Version(
        fields(
            snapshot.getSchema(),
            ColumnMapping.getColumnMappingMode(snapshot.getTableProperties())),
        snapshot.getPartitionColumnNames(),
        files);
  }

  private DataFile file(String table, Row added) throws IOException {
    FileStatus status = InternalScanFileUtils.getAddFileStatus(added);
    if (!status.getPath().startsWith(SCHEME)) {
      throw new IOException("its log names a file on another system: " + status.getPath());
    }

    DeletionVectorDescriptor vector =
        InternalScanFileUtils.getDeletionVectorDescriptorFromRow(added);
    return new DataFile(
        Path.of(status.getPath().substring(SCHEME.length())),
        status.getSize(),
        new HashMap<>(InternalScanFileUtils.getPartitionValues(added)),
        vector == null
            ? null
            : new DeletedRows(vector.getUniqueId(), () -> positions(table, vector)));
  }

  private long[] positions(String table, DeletionVectorDescriptor vector) throws IOException {
    return kernel(() -> DeletionVectorUtils.loadNewDvAndBitmap(engine, table, vector)._2.toArray());
  }

  private static List<Field> fields(StructType struct, ColumnMappingMode mode) {
    return struct.fields().stream()
        .map(
            field ->
                field(
                    field.getName(),
                    mode == ColumnMappingMode.NONE
                        ? field.getName()
                        : ColumnMapping.getPhysicalName(field),
                    mode == ColumnMappingMode.ID ? ColumnMapping.getColumnId(field) : null,
                    field.getDataType(),
                    mode))
        .toList();
  }

  private static Field field(
      String name, String stored, @Nullable Integer id, DataType type, ColumnMappingMode mode) {
    Function<DataType, Field> unnamed = part -> field("", "", null, part, mode);
    if (type instanceof StructType struct) {
      return new Field(name, stored, id, "struct", fields(struct, mode));
    }
    if (type instanceof ArrayType array) {
      return new Field(name, stored, id, "array", List.of(unnamed.apply(array.getElementType())));
    }
    if (type instanceof MapType map) {
      List<Field> entry = Stream.of(map.getKeyType(), map.getValueType()).map(unnamed).toList();
      return new Field(name, stored, id, "map", entry);
    }
    String spelt =
        type instanceof DecimalType decimal
            ? "decimal(" + decimal.getPrecision() + "," + decimal.getScale() + ")"
            : type instanceof StringType ? "string" : type.toString();
    return new Field(name, stored, id, spelt, List.of());
  }

  /** A damaged log shows as almost any exception. */
  private static <T> T kernel(IOSupplier<T> work) throws IOException {
    try {
      return work.get();
    } catch (RuntimeException e) {
      String cause =
          e.getMessage() == null ? ExceptionUtils.getRootCauseMessage(e) : e.getMessage();
      // What follows may be a line of the log, with the least and greatest values of a file.
      throw new IOException("Delta Kernel says: " + cause.replaceFirst("(?s):? *[{\\n].*", ""), e);
    }
  }
}
