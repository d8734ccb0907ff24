package dev.tieout.engines.duckdb.cells;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.failure.UnclearFile;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Checks every cell of text, and gives each column a type that holds all of its digits. */
public record CellTypes(CellRows rows, Predicate<String> cutTimes, boolean showsValues) {
  /** No leading zero and no exponent, which mark a code; and few enough digits for a decimal. */
  private static final String NUMBER = "-?(0|[1-9]\\d{0,18})([.%s]\\d{1,18})?";

  private static final int LONG_DIGITS = 18;
  private static final int MAX_DIGITS = 38;
  private static final int MICROSECOND_DIGITS = 6;
  private static final int NANOSECOND_DIGITS = 9;

  /** A column, and the SQL that reads it. */
  public record Read(Column column, String sql) {
    static Read asText(CellColumn column) {
      return new Read(new Column(column.name(), ColumnType.of(Kind.TEXT, "text")), column.cell());
    }
  }

  /** The columns that hold only numbers or only dates, by name. */
  public static Map<String, ColumnType> guess(CellRows rows, List<CellColumn> columns)
      throws SQLException {
    boolean commas =
        rows.format().decimalSeparator() == TextFormat.Separator.COMMA
            || !rows.delimiter().startsWith(",");
    List<String> tests = new ArrayList<>();
    for (CellColumn column : columns) {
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

  /**
   * Reads each column as the type that is wanted of it.
   *
   * @param filled the condition that a row is not blank; the others are counted in a warning
   */
  public List<Read> read(List<CellColumn> columns, String filled, Consumer<String> warnings)
      throws SQLException {
    Spellings spellings = new Spellings(rows, showsValues);
    Spelling numbers = spellings.ofNumbers(those(columns, ColumnType::numeric));
    Spelling dates = spellings.ofDates(those(columns, ColumnType::dated));
    Optional<CellRows.Cell> misfit =
        rows.first(
            those(columns, type -> type.kind() == Kind.TIME || type.kind() == Kind.BINARY),
            column -> column.trimmed() + " IS NOT NULL AND " + timeOrBytes(column) + " IS NULL");
    if (misfit.isPresent()) {
      throw spellings.misfit(misfit.get());
    }
    List<String> questions = new ArrayList<>(List.of("count_if(NOT (" + filled + "))"));
    columns.forEach(column -> questions.addAll(questions(column, numbers)));
    Iterator<@Nullable String> answers = rows.totals(questions).iterator();
    long blank = number(answers);
    if (blank > 0) {
      warnings.accept(rows.path() + ": rows with no value in any cell are left out: " + blank);
    }
    List<Read> reads = new ArrayList<>();
    for (CellColumn column : columns) {
      reads.add(
          switch (column.wanted().kind()) {
            case BOOLEAN, INTEGER, DECIMAL -> exact(column, numbers.value(column), answers);
            case SINGLE, DOUBLE -> cast(column, numbers.value(column), Kind.DOUBLE, null, "DOUBLE");
            case DATE -> cast(column, dates.value(column), Kind.DATE, null, "DATE");
            case TIMESTAMP, INSTANT -> clock(column, dates.value(column), answers);
            case TIME -> clock(column, timeOrBytes(column), answers);
            case BINARY -> cast(column, timeOrBytes(column), Kind.BINARY, null, "BLOB");
            case TEXT, PADDED_TEXT, UUID, JSON, BITS, INTERVAL, NESTED, OTHER ->
                Read.asText(column);
          });
    }
    return reads;
  }

  /** The aggregates whose answers {@link #exact} and {@link #clock} take, in that order. */
  private static List<String> questions(CellColumn column, Spelling numbers) {
    return switch (column.wanted().kind()) {
      case BOOLEAN, INTEGER, DECIMAL -> {
        String number = numbers.value(column);
        String exponent =
            "coalesce(TRY_CAST(split_part(lower(" + number + "), 'e', 2) AS INTEGER), 0)";
        String whole =
            "length(regexp_extract(%s, '^[-+]?0*(\\d*)', 1)) + %s".formatted(number, exponent);
        String places =
            "length(regexp_extract(%s, '\\.(\\d*[1-9])', 1)) - %s".formatted(number, exponent);
        yield List.of(
            "max(" + column.shortCut("[1-9]\\d*", "strlen(" + column.cell() + ")", whole) + ")",
            "max(" + column.shortCut("\\d+", "0", places) + ")");
      }
      case TIMESTAMP, INSTANT, TIME ->
          List.of(
              "count_if(" + column.matches(".*\\.\\d{6}0*[1-9].*") + ")",
              "count_if(" + column.matches(DateSpelling.WITH_OFFSET) + ")");
      case SINGLE,
          DOUBLE,
          DATE,
          BINARY,
          TEXT,
          PADDED_TEXT,
          UUID,
          JSON,
          BITS,
          INTERVAL,
          NESTED,
          OTHER ->
          List.of();
    };
  }

  private Read exact(CellColumn column, String value, Iterator<@Nullable String> answers) {
    int wholeDigits = (int) Math.max(1, number(answers));
    int written = (int) Math.max(0, number(answers));
    if (wholeDigits + written > MAX_DIGITS) {
      throw new UnclearFile(
          rows.path()
              + ": the numbers in column "
              + column.name()
              + " need more than the limit of 38 digits",
          List.of());
    }
    int other = requireNonNullElse(column.wanted().places(), 0);
    int places = Math.min(Math.max(written, other), MAX_DIGITS - wholeDigits);
    int digits = wholeDigits + places <= LONG_DIGITS ? LONG_DIGITS : MAX_DIGITS;
    return places == 0 && digits == LONG_DIGITS
        ? cast(column, value, Kind.INTEGER, null, "BIGINT")
        : cast(column, value, Kind.DECIMAL, places, "DECIMAL(" + digits + ", " + places + ")");
  }

  private Read clock(CellColumn column, String value, Iterator<@Nullable String> answers)
      throws SQLException {
    boolean finer = number(answers) > 0 && !cutTimes.test(column.name());
    Kind kind = column.wanted().dated() ? Kind.TIMESTAMP : Kind.TIME;
    if (number(answers) > 0) {
      kind = Kind.INSTANT;
    }
    return finer
        ? inNanoseconds(column, value, kind)
        : cast(
            column,
            value,
            kind,
            MICROSECOND_DIGITS,
            kind == Kind.INSTANT ? "TIMESTAMPTZ" : kind.name());
  }

  /** The value has the cell's microseconds, and the cell the three digits after them. */
  private Read inNanoseconds(CellColumn column, String value, Kind kind) throws SQLException {
    String rest =
        "CAST(rpad(regexp_extract(%s, ':\\d\\d\\.\\d{6}(\\d{0,3})', 1), 3, '0') AS INTEGER)"
            .formatted(column.cell());
    String unfit =
        column.matches(".*\\.\\d{9}0*[1-9].*")
            + (kind == Kind.TIME
                ? ""
                : " OR NOT coalesce(year(%s) BETWEEN 1678 AND 2261, %s IS NULL)"
                    .formatted(value, column.trimmed()));
    if (rows.first(List.of(column), any -> unfit).isPresent()) {
      throw new UnclearFile(
          rows.path()
              + ": column "
              + column.name()
              + " has digits past the microsecond, which are read only to the nanosecond and in the years 1678 to 2261; in a suite, set timestamp_precision: microsecond",
          List.of());
    }
    return kind == Kind.TIME
        ? cast(
            column,
            "coalesce(TRY_CAST(%s AS TIME_NS), CAST(CAST(%s AS VARCHAR) AS TIME_NS))"
                .formatted(column.shaped(DateSpelling.CLOCK), value),
            kind,
            NANOSECOND_DIGITS,
            "TIME_NS")
        : cast(
            column,
            "make_timestamp_ns(epoch_us(%s) * 1000 + %s)".formatted(value, rest),
            kind,
            NANOSECOND_DIGITS,
            "TIMESTAMP_NS");
  }

  private static String timeOrBytes(CellColumn column) {
    if (column.wanted().kind() == Kind.BINARY) {
      String hex = column.shaped("(\\\\x|0x)?([[:xdigit:]]{2})*");
      return "unhex(regexp_replace(" + hex + ", '^.x', ''))";
    }
    return "coalesce(TRY_CAST(%s AS TIME), CAST(try_strptime(%s, ['%%I:%%M:%%S %%p', '%%I:%%M %%p']) AS TIME))"
        .formatted(column.shaped(DateSpelling.CLOCK), column.shaped("\\d.*"));
  }

  /** The cells have been checked, but the file may change before it is read again. */
  private static Read cast(
      CellColumn column, String value, Kind kind, @Nullable Integer scale, String sqlType) {
    String sql =
        "coalesce(CAST(%s AS %s), CASE WHEN %s IS NOT NULL THEN error('the file has changed') END)"
            .formatted(value, sqlType, column.trimmed());
    return new Read(new Column(column.name(), ColumnType.ofText(kind, scale)), sql);
  }

  private static List<CellColumn> those(List<CellColumn> columns, Predicate<ColumnType> test) {
    return columns.stream().filter(column -> test.test(column.wanted())).toList();
  }

  private static long number(Iterator<@Nullable String> answers) {
    return Long.parseLong(requireNonNullElse(answers.next(), "0"));
  }
}
