package dev.tieout.engines.duckdb.files;

import static java.util.stream.Collectors.joining;

import dev.tieout.engines.spi.Session;
import dev.tieout.engines.spi.Syntax;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What the files of a table hold, as two views. {@link #ROWS} has the place of each row's part and
 * then the columns c0, c1 and so on. {@link #FOLDERS} has the same of each part, for the columns
 * that folders give. A plan names only the views, so it stays small and fits every process.
 */
public final class Contents implements AutoCloseable {
  public static final String ROWS = "tieout_files";
  public static final String FOLDERS = "tieout_folders";

  private final TableFiles files;
  private final FileKind kind;
  private final List<Batch> batches;
  private final Text text;
  private final Copies copies;
  private final Syntax sql;
  private final List<Held> columns;

  /** Where a column's values come from. */
  public enum Source {
    /** They have a type of their own. */
    TYPED,
    CELL,
    /** A cell that holds an object or an array. */
    JSON,
    /** A cell with no name above it, which may be only a spreadsheet's margin. */
    NAMELESS,
    FOLDER
  }

  /** A column, and its name in the views. */
  public record Held(String name, String cell, Source source) {}

  /** What files of text add. */
  record Text(String delimiter, Set<String> nameless, Set<String> nested, List<String> warnings) {
    static final Text NONE = new Text(",", Set.of(), Set.of(), List.of());
  }

  Contents(
      TableFiles files, FileKind kind, List<Batch> batches, Text text, Copies copies, Syntax sql) {
    this.files = files;
    this.kind = kind;
    this.batches = batches;
    this.text = text;
    this.copies = copies;
    this.sql = sql;
    Map<String, String> names = new LinkedHashMap<>();
    Consumer<String> meet = name -> names.putIfAbsent(name.toLowerCase(Locale.ROOT), name);
    batches.forEach(batch -> batch.columns().keySet().forEach(meet));
    Set<String> ofFolders = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Part part : kind == FileKind.DELTA ? List.<Part>of() : parts()) {
      part.partition().keySet().forEach(meet.andThen(ofFolders::add));
    }
    for (Batch batch : batches) {
      for (String name : batch.columns().keySet()) {
        if (ofFolders.contains(name)) {
          batch.requireFolders(name);
        }
      }
    }
    List<Held> held = new ArrayList<>();
    for (String name : names.values()) {
      held.add(
          new Held(
              name, "c" + held.size(), ofFolders.contains(name) ? Source.FOLDER : sourceOf(name)));
    }
    columns = List.copyOf(held);
  }

  public TableFiles files() {
    return files;
  }

  public FileKind kind() {
    return kind;
  }

  public List<Held> columns() {
    return columns;
  }

  public String delimiter() {
    return text.delimiter();
  }

  public List<String> warnings() {
    return text.warnings();
  }

  /** By their places. */
  public List<Path> paths() {
    return parts().stream().map(Part::file).toList();
  }

  /** The part that DuckDB means by a file's name, which may be that of a copy. */
  public Optional<Path> partIn(String message) {
    for (Batch batch : batches) {
      for (int i = 0; i < Math.min(batch.parts().size(), batch.opened().size()); i++) {
        if (message.contains("file = " + batch.opened().get(i) + "\n")) {
          return Optional.of(batch.parts().get(i).file());
        }
      }
    }
    return Optional.empty();
  }

  /** Makes the views, and lets SQL open their files even once it may open no other. */
  public void install(Session session) throws SQLException {
    StringJoiner rows = new StringJoiner(" UNION ALL ");
    int first = 0;
    for (Batch batch : batches) {
      rows.add(select(batch, first, columns));
      first += batch.parts().size();
    }
    Batch all = new Batch(parts(), List.of(), "range(" + first + ")", "range", Map.of());
    List<Held> ofFolders =
        columns.stream().filter(column -> column.source() == Source.FOLDER).toList();
    session.execute("CREATE VIEW " + ROWS + " AS " + rows);
    session.execute("CREATE VIEW " + FOLDERS + " AS " + select(all, 0, ofFolders));
    session.execute(
        batches.stream()
            .flatMap(batch -> batch.opened().stream())
            .flatMap(file -> Stream.of(file.toString(), Batch.pattern(file)).distinct())
            .map(sql::textLiteral)
            .collect(joining(", ", "SET allowed_paths = [", "]")));
  }

  @Override
  public void close() {
    copies.close();
  }

  private String select(Batch batch, int firstPlace, List<Held> chosen) {
    Map<String, String> own = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    own.putAll(batch.columns());
    StringJoiner values = new StringJoiner(", ", "SELECT ", " FROM " + batch.from());
    values.add(firstPlace + " + " + batch.place() + " AS part");
    for (Held column : chosen) {
      // As in Hive and Spark, a folder's value wins over one in the file.
      String value =
          column.source() == Source.FOLDER
              ? batch.partitionValue(column.name(), sql)
              : own.getOrDefault(column.name(), "NULL");
      values.add(value + " AS " + column.cell());
    }
    return values.toString();
  }

  private Source sourceOf(String name) {
    if (kind == FileKind.PARQUET || kind == FileKind.DELTA) {
      return Source.TYPED;
    }
    return text.nested().contains(name)
        ? Source.JSON
        : text.nameless().contains(name) ? Source.NAMELESS : Source.CELL;
  }

  private List<Part> parts() {
    return batches.stream().flatMap(batch -> batch.parts().stream()).toList();
  }
}
