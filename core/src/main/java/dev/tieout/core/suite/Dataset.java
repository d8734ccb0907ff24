package dev.tieout.core.suite;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One side of a reconciliation. It has a table or a query, and only a table has the other parts.
 */
public record Dataset(
    @Key(value = "The name of a connection.", required = true) String connection,
    @Key("A table or view, in one to three dotted parts.") @Nullable String table,
    @Key("One SELECT statement, instead of a table.") @Nullable String query,
    @Key("An SQL condition on the table's rows.") @Nullable String where,
    @Key("The only columns of the table to compare.") List<String> columns,
    @Key("Columns of the table to leave out; * is a wildcard.") List<String> excludeColumns) {}
