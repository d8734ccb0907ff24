package dev.tieout.engines.duckdb;

import static java.util.stream.Collectors.joining;

import dev.tieout.core.access.Queries.Description;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.TextFile;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.suite.Dataset;
import dev.tieout.engines.duckdb.cells.CellColumn;
import dev.tieout.engines.duckdb.cells.CellRows;
import dev.tieout.engines.duckdb.cells.CellTypes;
import dev.tieout.engines.duckdb.files.Contents;
import dev.tieout.engines.duckdb.files.Contents.Held;
import dev.tieout.engines.duckdb.files.Contents.Source;
import dev.tieout.engines.duckdb.files.FileKind;
import dev.tieout.engines.duckdb.files.TableFiles;
import dev.tieout.engines.query.RelationSql;
import dev.tieout.engines.spi.BeforeAnyRow;
import dev.tieout.engines.spi.Session;
import dev.tieout.engines.spi.SessionLender;
import dev.tieout.engines.spi.TableFile;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Files as a side: first their columns, and then the query that gives those of text a type. */
record FileTable(FileDialect dialect, FileProvider.File file, SessionLender sessions)
    implements TableFile, TextFile {

  @Override
  public Description describe(Dataset dataset) {
    return sessions.use(
        session -> {
          Contents contents = dialect.contentsOf(session);
          Map<String, CellTypes.Read> reads = asStored(session, contents);
          Description described = description(dataset, contents, reads);
          try {
            if (!described.hasUntypedColumns()) {
              dialect.columns(session, new RelationSql(dialect, described.relation()).noRows("*"));
            }
          } catch (SQLException e) {
            throw new BeforeAnyRow(e, text -> true);
          }
          return described;
        });
  }

  @Override
  public Relation asNow(Relation planned) {
    return relation(planned.dataset(), planned.engine(), dialect.find());
  }

  @Override
  public TextFile asText() {
    return this;
  }

  @Override
  public boolean headerIsGuessed() {
    return file.format().guessesHeader()
        && sessions.use(session -> dialect.contentsOf(session).kind()) == FileKind.CSV;
  }

  @Override
  public Map<String, ColumnType> guessTypes() {
    return sessions.use(
        session -> {
          Contents contents = dialect.contentsOf(session);
          Map<String, ColumnType> types = guess(session, contents, true);
          types.putAll(guess(session, contents, false));
          return types;
        });
  }

  /** A folder's column that the other side gives no type takes the one that its values suggest. */
  @Override
  public Description readAs(
      Dataset dataset,
      Map<String, ColumnType> types,
      Predicate<String> cutTimes,
      boolean showsValues,
      Consumer<String> warnings) {
    return sessions.use(
        session -> {
          Contents contents = dialect.contentsOf(session);
          contents.warnings().forEach(warnings);
          Map<String, CellTypes.Read> reads = asStored(session, contents);
          Map<String, ColumnType> wanted = guess(session, contents, true);
          wanted.putAll(types);
          for (boolean ofFolders : List.of(false, true)) {
            List<CellColumn> columns = untyped(contents, ofFolders, wanted);
            if (!columns.isEmpty()) {
              new CellTypes(rows(session, contents, ofFolders), cutTimes, showsValues)
                  .read(columns, ofFolders ? "true" : filled(contents), warnings)
                  .forEach(read -> reads.replace(read.column().name(), read));
            }
          }
          return description(dataset, contents, reads);
        });
  }

  /** Each column by its name. One with neither a name nor a value is left out. */
  private Map<String, CellTypes.Read> asStored(Session session, Contents contents)
      throws SQLException {
    Iterator<Column> stored =
        dialect
            .columns(session, "SELECT * EXCLUDE (part) FROM " + Contents.ROWS + " LIMIT 0")
            .iterator();
    Iterator<@Nullable String> longest =
        rows(session, contents, false)
            .totals(
                contents.columns().stream()
                    .filter(column -> column.source() == Source.NAMELESS)
                    .map(column -> "max(nullif(length(" + column.cell() + "), 0))")
                    .toList())
            .iterator();
    Map<String, CellTypes.Read> reads = new LinkedHashMap<>();
    for (Held column : contents.columns()) {
      ColumnType own = stored.next().type();
      ColumnType type =
          switch (column.source()) {
            case TYPED -> own;
            case JSON -> ColumnType.of(ColumnType.Kind.JSON, "JSON");
            case CELL, NAMELESS, FOLDER -> ColumnType.UNTYPED;
          };
      if (column.source() != Source.NAMELESS || longest.next() != null) {
        reads.put(
            column.name(), new CellTypes.Read(new Column(column.name(), type), column.cell()));
      }
    }
    return reads;
  }

  private Map<String, ColumnType> guess(Session session, Contents contents, boolean ofFolders)
      throws SQLException {
    return CellTypes.guess(
        rows(session, contents, ofFolders), untyped(contents, ofFolders, Map.of()));
  }

  private static List<CellColumn> untyped(
      Contents contents, boolean ofFolders, Map<String, ColumnType> wanted) {
    Set<Source> sources = ofFolders ? Set.of(Source.FOLDER) : Set.of(Source.CELL, Source.NAMELESS);
    return contents.columns().stream()
        .filter(column -> sources.contains(column.source()))
        .map(
            column ->
                new CellColumn(
                    column.name(),
                    column.cell(),
                    wanted.getOrDefault(column.name(), ColumnType.UNTYPED)))
        .toList();
  }

  private CellRows rows(Session session, Contents contents, boolean ofFolders) {
    boolean csv = contents.kind() == FileKind.CSV && !ofFolders;
    return new CellRows(
        session,
        ofFolders ? Contents.FOLDERS : Contents.ROWS,
        contents.paths(),
        ofFolders,
        csv ? file.format() : file.format().ofDatesAlone(),
        csv ? contents.delimiter() : ",",
        message -> contents.partIn(message).orElse(file.path()));
  }

  /** The condition that a row is no blank line. */
  private static String filled(Contents contents) {
    List<CellColumn> cells = untyped(contents, false, Map.of());
    return contents.kind() != FileKind.CSV || cells.isEmpty()
        ? "true"
        : cells.stream().map(CellColumn::cell).collect(joining(", ", "coalesce(", ") IS NOT NULL"));
  }

  private Description description(
      Dataset dataset, Contents contents, Map<String, CellTypes.Read> reads) {
    if (dataset.query() != null) {
      throw new Failure("connection " + dataset.connection() + ": a file takes no query");
    }
    StringJoiner values = new StringJoiner(", ");
    reads.forEach((name, read) -> values.add(read.sql() + " AS " + dialect.quote(name)));
    // Filtered apart, because a column of the file may itself be named c0.
    String query =
        "SELECT %s FROM (FROM %s WHERE %s)".formatted(values, Contents.ROWS, filled(contents));
    Dataset read =
        new Dataset(
            dataset.connection(),
            dataset.table(),
            query,
            dataset.where(),
            dataset.columns(),
            dataset.excludeColumns(),
            dataset.asOf());
    return new Description(
        relation(read, contents.kind().label(), contents.files()),
        reads.values().stream().map(CellTypes.Read::column).toList(),
        contents.files().identity(),
        true);
  }

  /** The files' version stands for their columns too. */
  private Relation relation(Dataset dataset, String kind, TableFiles files) {
    Relation.Traits traits =
        new Relation.Traits("", List.of(), "", files.version(), List.of(), false, false);
    return new Relation(dataset, kind, file.path().toString(), List.of(), null, traits);
  }
}
