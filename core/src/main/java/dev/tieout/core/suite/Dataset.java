package dev.tieout.core.suite;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tieout.core.suite.keys.Key;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One side of a reconciliation. It has a table or a query, and only a table has a where or columns.
 * In mode structure it has neither, and is a schema.
 *
 * @param asOf once the suite is checked, in the form of {@link java.time.Instant#toString}
 * @param parts none unless the side is a list; then the other components only sum up theirs
 */
public record Dataset(
    @Key(value = "The name of a connection.", required = true) String connection,
    @Key("A table or view, in one to three dotted parts.") @Nullable String table,
    @Key("One SELECT statement, instead of a table.") @Nullable String query,
    @Key("An SQL condition on the table's rows.") @Nullable String where,
    @Key("The only columns of the table to compare.") List<String> columns,
    @Key("Columns of the table to leave out; * is a wildcard.") List<String> excludeColumns,
    @Key("Reads the table as it was at this time, in UTC unless it gives an offset.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable String asOf,
    @Key("In mode structure: the schema. By default the connection's own.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable String schema,
    @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Dataset> parts) {

  /** What the suite's keys give. */
  public Dataset(
      String connection,
      @Nullable String table,
      @Nullable String query,
      @Nullable String where,
      List<String> columns,
      List<String> excludeColumns,
      @Nullable String asOf,
      @Nullable String schema) {
    this(connection, table, query, where, columns, excludeColumns, asOf, schema, List.of());
  }

  public Dataset(
      String connection,
      @Nullable String table,
      @Nullable String query,
      @Nullable String where,
      List<String> columns,
      List<String> excludeColumns,
      @Nullable String asOf) {
    this(connection, table, query, where, columns, excludeColumns, asOf, null);
  }

  /** The union of these, or the only one. A column that one lists or leaves out, all do. */
  public static Dataset of(List<Dataset> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    Function<Function<Dataset, @Nullable String>, @Nullable String> all =
        key ->
            parts.stream().map(key).allMatch(Objects::isNull)
                ? null
                : parts.stream()
                    .map(key)
                    .map(text -> requireNonNullElse(text, ""))
                    .collect(joining("; "));
    return new Dataset(
        parts.stream().map(Dataset::connection).distinct().collect(joining(" + ")),
        StringUtils.defaultIfEmpty(
            parts.stream()
                .map(Dataset::table)
                .filter(Objects::nonNull)
                .distinct()
                .collect(joining(" + ")),
            null),
        all.apply(Dataset::query),
        all.apply(Dataset::where),
        parts.stream().flatMap(part -> part.columns.stream()).distinct().toList(),
        parts.stream().flatMap(part -> part.excludeColumns.stream()).distinct().toList(),
        all.apply(Dataset::asOf),
        null,
        List.copyOf(parts));
  }

  /** With these columns left out too. */
  public Dataset without(List<String> more) {
    return new Dataset(
        connection,
        table,
        query,
        where,
        columns,
        Stream.concat(excludeColumns.stream(), more.stream()).distinct().toList(),
        asOf,
        schema,
        parts);
  }

  /** Its parts, or itself. */
  public List<Dataset> each() {
    return parts.isEmpty() ? List.of(this) : parts;
  }

  /** With every row and column. */
  public Dataset whole() {
    if (!parts.isEmpty()) {
      return of(parts.stream().map(Dataset::whole).toList());
    }
    return new Dataset(connection, table, query, null, List.of(), List.of(), asOf);
  }
}
