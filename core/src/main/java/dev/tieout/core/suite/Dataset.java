package dev.tieout.core.suite;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tieout.core.suite.keys.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One side of a reconciliation. It has a table or a query, and only a table has a where or columns.
 * In mode structure it has neither, and is a schema.
 *
 * @param asOf once the suite is checked, in the form of {@link java.time.Instant#toString}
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
        @Nullable String schema) {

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

  /** With every row and column. */
  public Dataset whole() {
    return new Dataset(connection, table, query, null, List.of(), List.of(), asOf);
  }
}
