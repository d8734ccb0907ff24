package dev.tieout.engines.duckdb;

import dev.tieout.core.access.Queries.Description;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.TextFile;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.suite.Dataset;
import dev.tieout.engines.spi.Session;
import dev.tieout.engines.spi.SessionLender;
import dev.tieout.engines.spi.TableFile;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A CSV file as a side: first its columns as text, then the query that gives them types. */
record CsvFile(
    FileDialect dialect, Path path, TextFormat format, CsvText text, SessionLender sessions)
    implements TableFile, TextFile {
  private static final ColumnType TEXT = ColumnType.of(Kind.TEXT, "text");

  /** No leading zero and no exponent, which mark a code; and few enough digits for a decimal. */
  private static final String NUMBER = "-?(0|[1-9]\\d{0,18})([.%s]\\d{1,18})?";

  /** Every column as text. */
  @Override
  public Description describe(Dataset dataset) {
    return sessions.use(
        session -> {
          CsvRows rows = rows(session);
          List<CsvTypes.Read> columns =
              columns(rows, Map.of()).stream().map(CsvTypes.Read::asText).toList();
          return description(dataset, rows, columns);
        });
  }

  @Override
  public Relation asNow(Dataset dataset) {
    return dialect.asNow(dataset);
  }

  @Override
  public Optional<TextFile> asText() {
    return Optional.of(this);
  }

  @Override
  public boolean headerIsGuessed() {
    return format.header() && format.headerLine() == 0;
  }

  @Override
  public Map<String, ColumnType> guessTypes() {
    return sessions.use(session -> guessTypes(rows(session)));
  }

  @Override
  public Description readAs(
      Dataset dataset,
      Map<String, ColumnType> types,
      Predicate<String> cutTimes,
      boolean showsValues,
      Consumer<String> warnings) {
    return sessions.use(
        session -> {
          CsvRows rows = rows(session);
          List<CsvLayout.Row> above = rows.layout().above();
          if (headerIsGuessed() && above.stream().anyMatch(row -> row.extent() > 0)) {
            warnings.accept(
                path
                    + ": the header is taken to be row "
                    + (above.size() + 1)
                    + ", and what stands above it is left out");
          }
          if (rows.layout().padded()) {
            warnings.accept(
                path
                    + ": a space follows each delimiter in the header but not in every row, so in text it counts");
          }
          CsvTypes reading =
              new CsvTypes(rows, new Spellings(rows, showsValues), cutTimes, warnings);
          return description(dataset, rows, reading.read(columns(rows, types)));
        });
  }

  private CsvRows rows(Session session) {
    text.checkArchive();
    return new CsvRows(
        dialect, session, path, format, text, CsvLayout.of(text.head(), format, path));
  }

  /** A column with neither a name nor a value is only a spreadsheet's margin. */
  private static List<CsvColumn> columns(CsvRows rows, Map<String, ColumnType> types)
      throws SQLException {
    List<String> names = rows.layout().names();
    List<@Nullable String> longest =
        names.contains("")
            ? rows.totals(
                IntStream.range(0, names.size())
                    .mapToObj(i -> "max(nullif(length(" + CsvRows.cell(i) + "), 0))")
                    .toList())
            : List.of();
    List<CsvColumn> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      if (!names.get(i).isEmpty() || longest.get(i) != null) {
        String name = names.get(i).isEmpty() ? "column" + (i + 1) : names.get(i);
        columns.add(new CsvColumn(name, CsvRows.cell(i), types.getOrDefault(name, TEXT)));
      }
    }
    return columns;
  }

  private Description description(Dataset dataset, CsvRows rows, List<CsvTypes.Read> columns) {
    StringJoiner values = new StringJoiner(", ");
    columns.forEach(read -> values.add(read.sql() + " AS " + dialect.quote(read.column().name())));
    // Filtered apart, because a column of the file may itself be named c0.
    String query =
        "SELECT " + values + " FROM (SELECT * FROM " + rows.all() + " WHERE " + rows.filled() + ")";
    List<Column> typed = columns.stream().map(CsvTypes.Read::column).toList();
    return dialect.description(dialect.relation(dataset, query), typed);
  }

  private Map<String, ColumnType> guessTypes(CsvRows rows) throws SQLException {
    boolean commas =
        format.decimalSeparator() == TextFormat.Separator.COMMA
            || !rows.layout().delimiter().startsWith(",");
    List<CsvColumn> columns = columns(rows, Map.of());
    List<String> tests = new ArrayList<>();
    for (CsvColumn column : columns) {
      String dated =
          "CASE WHEN %s IS NOT NULL THEN %s IS NOT NULL OR %s END"
              .formatted(
                  column.trimmed(),
                  DateSpelling.ISO.value(column),
                  column.matches(
                      "\\d\\d?[/.-]\\d\\d?[/.-](19|20)\\d\\d( " + DateSpelling.CLOCK + ")?"));
      tests.add(
          "CASE WHEN bool_and(%s) THEN 'DECIMAL' WHEN bool_and(%s) THEN if(bool_or(contains(%s, ':')), 'TIMESTAMP', 'DATE') END"
              .formatted(
                  column.matches(NUMBER.formatted(commas ? "," : "")), dated, column.cell()));
    }
    List<@Nullable String> kinds = rows.totals(tests);
    Map<String, ColumnType> types = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      String kind = kinds.get(i);
      if (kind != null) {
        types.put(columns.get(i).name(), ColumnType.ofText(Kind.valueOf(kind), null));
      }
    }
    return types;
  }
}
