package dev.tieout.engines.duckdb.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tieout.core.failure.Failure;
import dev.tieout.engines.spi.Session;
import dev.tieout.engines.spi.Syntax;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The Parquet files of a table, sorted by their schemas. Each file's footer is read once. */
record ParquetParts(Session session, Syntax sql, Copies copies) {
  /**
   * Files of one schema.
   *
   * @param types DuckDB's for each column of the batch, in order
   * @param names of the columns and the fields within them, by their ids, if they have any
   */
  record Schema(Batch batch, List<String> types, Map<Integer, String> names) {}

  /** Columns meet by name. Where their types differ, they take one that holds every value. */
  List<Batch> batches(List<Part> parts) throws SQLException {
    List<Schema> schemas = schemas(parts);
    if (schemas.size() == 1) {
      return List.of(schemas.get(0).batch());
    }
    Map<String, String> shared = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    shared.putAll(
        describe(
            schemas.stream()
                .map(schema -> "FROM " + call(schema.batch().opened().subList(0, 1)))
                .collect(joining(" UNION ALL BY NAME "))));
    List<Batch> batches = new ArrayList<>();
    for (Schema schema : schemas) {
      Map<String, String> columns = new LinkedHashMap<>(schema.batch().columns());
      Iterator<String> types = schema.types().iterator();
      for (Map.Entry<String, String> column : columns.entrySet()) {
        String own = types.next();
        String wider = shared.getOrDefault(column.getKey(), own);
        if (!wider.equals(own)) {
          column.setValue(widened(schema.batch(), column, own, wider));
        }
      }
      batches.add(schema.batch().with(columns));
    }
    return batches;
  }

  List<Schema> schemas(List<Part> parts) throws SQLException {
    Map<String, Part> byFile = new LinkedHashMap<>();
    parts.forEach(part -> byFile.put(unpacked(part).toString(), part));
    Map<String, List<Path>> alike = new LinkedHashMap<>();
    Map<String, String> digests = new HashMap<>();
    session.forEach(
        ("SELECT file_name, md5(string_agg(CAST((name, type, type_length, repetition_type, num_children,"
                + " converted_type, scale, precision, field_id, logical_type, duckdb_type) AS VARCHAR)"
                + " ORDER BY column_id)) FROM parquet_schema(%s) GROUP BY 1")
            .formatted(Batch.list(byFile.keySet().stream().map(Path::of).toList(), sql)),
        row -> digests.put(row.getString(1), row.getString(2)));
    for (String file : byFile.keySet()) {
      if (!digests.containsKey(file)) {
        throw new Failure(
            "cannot read " + file + ": DuckDB takes its name for a pattern; rename it");
      }
      alike.computeIfAbsent(digests.get(file), digest -> new ArrayList<>()).add(Path.of(file));
    }
    Batch.checkCount(alike.size(), parts.get(0));
    List<Schema> schemas = new ArrayList<>();
    for (List<Path> files : alike.values()) {
      schemas.add(
          schema(
              files.stream().map(file -> requireNonNull(byFile.get(file.toString()))).toList(),
              files));
    }
    return schemas;
  }

  private Schema schema(List<Part> parts, List<Path> files) throws SQLException {
    List<Path> first = files.subList(0, 1);
    Map<String, String> types = describe("FROM " + call(first));
    Map<String, String> columns = new LinkedHashMap<>();
    types.keySet().forEach(name -> columns.put(name, Batch.stored(columns.size())));
    Map<Integer, String> names = new HashMap<>();
    session.forEach(
        "SELECT field_id, name FROM parquet_schema(%s) WHERE field_id IS NOT NULL"
            .formatted(Batch.list(first, sql)),
        row -> names.put(row.getInt(1), row.getString(2)));
    // Renamed, so that none hides the columns that DuckDB adds.
    String from = call(files) + " files(" + String.join(", ", columns.values()) + ")";
    return new Schema(
        new Batch(parts, files, from, Batch.FILE_INDEX, columns),
        List.copyOf(types.values()),
        names);
  }

  private String widened(Batch batch, Map.Entry<String, String> column, String own, String wider)
      throws SQLException {
    String lost =
        session
            .firstRow(
                "SELECT min(%s) FROM %s WHERE TRY_CAST(TRY_CAST(%s AS %s) AS %s) IS DISTINCT FROM %3$s"
                    .formatted(batch.place(), batch.from(), column.getValue(), wider, own))
            .get(0);
    if (lost != null) {
      throw new Failure(
          "%s: column %s is %s here, and the %s that it shares with other parts does not hold its values; compare the parts apart"
              .formatted(
                  batch.parts().get(Integer.parseInt(lost)).file(), column.getKey(), own, wider));
    }
    return "CAST(" + column.getValue() + " AS " + wider + ")";
  }

  private Map<String, String> describe(String query) throws SQLException {
    Map<String, String> types = new LinkedHashMap<>();
    session.forEach("DESCRIBE " + query, row -> types.put(row.getString(1), row.getString(2)));
    return types;
  }

  private String call(List<Path> files) {
    return "read_parquet(" + Batch.list(files, sql) + ", hive_partitioning = false)";
  }

  private Path unpacked(Part part) {
    if (part.codec() == Codec.NONE) {
      return part.file();
    }
    return copies.write(
        copy -> {
          try (OutputStream out = Files.newOutputStream(copy)) {
            part.read(bytes -> bytes.transferTo(out));
          }
        });
  }
}
