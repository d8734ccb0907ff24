package dev.tieout.core.verdict;

import org.jspecify.annotations.Nullable;

/**
 * One side of a reconciliation, and what comparing it cost.
 *
 * @param address host and database, with no credentials
 * @param table null for a query
 * @param count null where the run ended before every row was counted
 * @param queryMillis summed over queries, which overlap
 */
public record SideReport(
    String connection,
    @Nullable String engine,
    @Nullable String address,
    @Nullable String table,
    @Nullable Long count,
    long queries,
    long rowsFetched,
    long queryMillis) {}
