package dev.tieout.core.access;

import dev.tieout.core.suite.Dataset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one side.
 *
 * @param address host and database, with no credentials
 * @param table the parts of the table's name as the database stores them; none for a query
 * @param cutoff keeps only the rows that meet it
 */
public record Relation(
    Dataset dataset,
    String engine,
    String address,
    List<String> table,
    @Nullable Condition cutoff) {

  public Relation keeping(@Nullable Condition condition) {
    return new Relation(dataset, engine, address, table, condition);
  }
}
