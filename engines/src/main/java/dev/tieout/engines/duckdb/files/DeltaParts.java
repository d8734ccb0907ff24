package dev.tieout.engines.duckdb.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tieout.core.delta.DeltaLog;
import dev.tieout.core.delta.DeltaLog.DataFile;
import dev.tieout.core.delta.DeltaLog.Field;
import dev.tieout.core.failure.Failure;
import dev.tieout.engines.spi.Session;
import dev.tieout.engines.spi.Syntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The files of one version of a Delta table, with the columns and the rows that its log leaves. */
record DeltaParts(DeltaLog.Version table, Session session, Syntax sql, Copies copies) {
  private static final Map<String, String> TYPES =
      Map.ofEntries(
          Map.entry("boolean", "BOOLEAN"),
          Map.entry("byte", "TINYINT"),
          Map.entry("short", "SMALLINT"),
          Map.entry("integer", "INTEGER"),
          Map.entry("long", "BIGINT"),
          Map.entry("float", "FLOAT"),
          Map.entry("double", "DOUBLE"),
          Map.entry("string", "VARCHAR"),
          Map.entry("binary", "BLOB"),
          Map.entry("date", "DATE"),
          Map.entry("timestamp", "TIMESTAMPTZ"),
          Map.entry("timestamp_ntz", "TIMESTAMP"));

  List<Batch> batches() throws SQLException, IOException {
    if (table.files().isEmpty()) {
      Batch none = new Batch(List.of(), List.of(), "range(0)", "0", Map.of());
      return List.of(mapped(new ParquetParts.Schema(none, List.of(), Map.of())));
    }
    Map<Part, DataFile> files = new LinkedHashMap<>();
    for (DataFile file : table.files()) {
      if (Files.size(file.path()) != file.size()) {
        throw new Failure(
            file.path() + " is cut short or damaged: the table's log gives it another size");
      }
      if (files.put(new Part(file.path(), file.partition(), FileKind.PARQUET, Codec.NONE), file)
          != null) {
        throw new Failure(file.path() + " is twice in the table's log, which is damaged");
      }
    }
    List<Batch> batches = new ArrayList<>();
    for (ParquetParts.Schema schema :
        new ParquetParts(session, sql, copies).schemas(List.copyOf(files.keySet()))) {
      batches.add(withoutDeleted(mapped(schema), files));
    }
    return batches;
  }

  private Batch withoutDeleted(Batch batch, Map<Part, DataFile> files) {
    List<DataFile> own =
        batch.parts().stream().map(part -> requireNonNull(files.get(part))).toList();
    if (own.stream().allMatch(file -> file.deleted() == null)) {
      return batch;
    }
    Path deleted =
        copies.writeText(
            out -> {
              for (int place = 0; place < own.size(); place++) {
                for (long position : deletedIn(own.get(place))) {
                  out.write(place + "," + position + "\n");
                }
              }
            });
    String from =
        ("(SELECT *, %s AS file_index, file_row_number AS position FROM %s) kept ANTI JOIN read_csv(%s,"
                + " auto_detect = false, header = false, columns = {file_index: 'BIGINT', position: 'BIGINT'},"
                + " hive_partitioning = false) deleted USING (file_index, position)")
            .formatted(batch.place(), batch.from(), Batch.list(List.of(deleted), sql));
    List<Path> opened = Stream.concat(batch.opened().stream(), Stream.of(deleted)).toList();
    return new Batch(batch.parts(), opened, from, batch.place(), batch.columns());
  }

  private static long[] deletedIn(DataFile file) {
    try {
      return file.deleted() == null ? new long[0] : file.deleted().positions().get();
    } catch (IOException e) {
      throw new Failure(
          "cannot read the deletion vector of " + file.path() + ": " + e.getMessage());
    }
  }

  /** A column that was added after a file was written is NULL in it. */
  private Batch mapped(ParquetParts.Schema schema) {
    Batch batch = schema.batch();
    Map<String, String> stored = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    stored.putAll(batch.columns());
    Map<String, String> columns = new LinkedHashMap<>();
    for (Field field : table.fields()) {
      if (field.id() != null && schema.names().isEmpty() && !batch.parts().isEmpty()) {
        throw new Failure(
            batch.parts().get(0).file() + " lacks the ids that its table knows columns by");
      }
      String value =
          table.partitionColumns().stream().anyMatch(field.name()::equalsIgnoreCase)
              ? partition(batch, field)
              : stored.getOrDefault(storedName(field, schema), "NULL");
      columns.put(
          field.name(),
          isReadable(field)
              ? renamed(
                  "CAST(" + value + " AS " + storedType(field, schema) + ")", field, schema, 0)
              : "CAST(error(%s) AS VARCHAR)"
                  .formatted(
                      sql.textLiteral(
                          "tieout cannot read the type of column "
                              + field.name()
                              + "; leave it out")));
    }
    return batch.with(columns);
  }

  /** The log writes NULL as empty text too. */
  private String partition(Batch batch, Field field) {
    String text = "nullif(" + batch.partitionValue(field.stored(), sql) + ", '')";
    return field.type().equals("binary") ? "encode(" + text + ")" : text;
  }

  private static boolean isReadable(Field field) {
    return field.parts().isEmpty()
        ? TYPES.containsKey(field.type()) || field.type().startsWith("decimal(")
        : field.parts().stream().allMatch(DeltaParts::isReadable);
  }

  private static String storedName(Field field, ParquetParts.Schema schema) {
    return field.id() == null
        ? field.stored()
        : schema.names().getOrDefault(field.id(), "no field " + field.id());
  }

  private String storedType(Field field, ParquetParts.Schema schema) {
    List<String> parts =
        field.parts().stream()
            .map(
                part ->
                    (field.type().equals("struct") ? sql.quote(storedName(part, schema)) + " " : "")
                        + storedType(part, schema))
            .toList();
    return switch (field.type()) {
      case "struct", "map" -> field.type() + "(" + String.join(", ", parts) + ")";
      case "array" -> parts.get(0) + "[]";
      default -> TYPES.getOrDefault(field.type(), field.type());
    };
  }

  /** The value with the fields inside it under the names that the table has for them now. */
  private String renamed(String value, Field field, ParquetParts.Schema schema, int depth) {
    if (!hasRenamedPart(field, schema)) {
      return value;
    }
    String item = "item" + depth;
    BiFunction<String, Integer, String> part =
        (text, index) -> renamed(text, field.parts().get(index), schema, depth + 1);
    return switch (field.type()) {
      case "array" ->
          "list_transform(%s, lambda %s: %s)".formatted(value, item, part.apply(item, 0));
      case "map" ->
          "map_from_entries(list_transform(map_entries(%s), lambda %s: {key: %s, value: %s}))"
              .formatted(value, item, part.apply(item + ".key", 0), part.apply(item + ".value", 1));
      default ->
          IntStream.range(0, field.parts().size())
              .mapToObj(
                  index ->
                      sql.textLiteral(field.parts().get(index).name())
                          + ": "
                          + part.apply(
                              "struct_extract_at(" + value + ", " + (index + 1) + ")", index))
              .collect(joining(", ", "CASE WHEN " + value + " IS NOT NULL THEN {", "} END"));
    };
  }

  private static boolean hasRenamedPart(Field field, ParquetParts.Schema schema) {
    return field.parts().stream()
        .anyMatch(
            part -> !storedName(part, schema).equals(part.name()) || hasRenamedPart(part, schema));
  }
}
