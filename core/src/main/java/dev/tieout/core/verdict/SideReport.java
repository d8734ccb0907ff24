package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tieout.core.connection.Database;
import dev.tieout.core.suite.names.QueriedTables;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One side of a reconciliation, and what comparing it cost.
 *
 * @param address host and database, with no credentials
 * @param table null for a query or a schema
 * @param schema null unless its structure is compared; empty for the connection's own, until that
 *     is known
 * @param tables those that it reads, as the database resolved them if it was reached
 * @param count null where the run ended before every row was counted
 * @param queryMillis summed over queries, which overlap
 */
public record SideReport(
    String connection,
    @Nullable String engine,
    @Nullable String address,
    @Nullable String table,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String schema,
    @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<String> tables,
    @Nullable Long count,
    long queries,
    long rowsFetched,
    long queryMillis,
    @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Part> parts) {

  /** One dataset of a side that is a list. */
  public record Part(
      String connection,
      @Nullable String engine,
      @Nullable String address,
      @Nullable String table,
      @Nullable Long count) {}

  /** Where no tables were recorded, a query's are those that its text names. */
  public SideReport orTablesOf(String query) {
    return tables.isEmpty()
        ? new SideReport(
            connection,
            engine,
            address,
            table,
            schema,
            QueriedTables.in(query),
            count,
            queries,
            rowsFetched,
            queryMillis,
            parts)
        : this;
  }

  /** Whether some of what it read ended with the run's process. */
  public boolean wasInMemory() {
    return Stream.concat(Stream.of(address), parts.stream().map(Part::address))
        .anyMatch(Database.MEMORY::equals);
  }

  /** What it read, in words. */
  public String subject() {
    if (schema != null) {
      return schema.isEmpty() ? "the schema" : "schema " + schema;
    }
    return table != null
        ? table
        : tables.isEmpty() ? "a query" : "a query of " + String.join(", ", tables);
  }
}
