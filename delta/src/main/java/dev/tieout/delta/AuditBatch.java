package dev.tieout.delta;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.export.AuditColumn;
import dev.tieout.core.export.AuditRow;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Audit rows as Delta Kernel reads them: column by column. */
record AuditBatch(List<AuditColumn> columns, List<AuditRow> rows) implements ColumnarBatch {
  static final StructType SCHEMA = of(List.of()).getSchema();

  static AuditBatch of(List<AuditRow> rows) {
    return new AuditBatch(List.of(AuditColumn.values()), rows);
  }

  @Override
  public StructType getSchema() {
    StructType schema = new StructType();
    for (AuditColumn column : columns) {
      schema = schema.add(column.label(), typeOf(column));
    }
    return schema;
  }

  @Override
  public ColumnVector getColumnVector(int ordinal) {
    AuditColumn column = columns.get(ordinal);
    return new Values(
        typeOf(column), rows.stream().<@Nullable Object>map(row -> row.get(column)).toList());
  }

  @Override
  public int getSize() {
    return rows.size();
  }

  @Override
  public ColumnarBatch withDeletedColumnAt(int ordinal) {
    List<AuditColumn> others = new ArrayList<>(columns);
    others.remove(ordinal);
    return new AuditBatch(others, rows);
  }

  private static DataType typeOf(AuditColumn column) {
    return switch (column.holds()) {
      case TEXT -> StringType.STRING;
      case NUMBER -> LongType.LONG;
      case INSTANT -> TimestampType.TIMESTAMP;
      case DATE -> DateType.DATE;
    };
  }

  private record Values(DataType type, List<@Nullable Object> values) implements ColumnVector {
    @Override
    public DataType getDataType() {
      return type;
    }

    @Override
    public int getSize() {
      return values.size();
    }

    @Override
    public boolean isNullAt(int row) {
      return values.get(row) == null;
    }

    @Override
    public String getString(int row) {
      return (String) requireNonNull(values.get(row));
    }

    @Override
    public long getLong(int row) {
      Object value = requireNonNull(values.get(row));
      return value instanceof Instant time ? time.toEpochMilli() * 1000 : (Long) value;
    }

    @Override
    public void close() {}
  }
}
