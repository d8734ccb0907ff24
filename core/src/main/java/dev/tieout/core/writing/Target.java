package dev.tieout.core.writing;

import dev.tieout.core.access.Queries;
import dev.tieout.core.catalog.Schema;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;

/** The database that a repair is for. Only a {@link Transaction} changes it. */
public interface Target {
  /** Whether tieout runs the statements on this engine, or only prints them. */
  boolean takesTransactions();

  TargetTable describe(Queries.Description table);

  /** For the row of each write, how many other rows refer to it through this foreign key. */
  List<Long> children(TargetTable.Reference reference, List<Write> writes);

  /** Prints one transaction for the engine's own client, after some lines of comment. */
  void print(List<String> comments, Iterator<Write> writes, Appendable script) throws IOException;

  Transaction begin();

  /** The generators of the table's columns that would next give a value that it already has. */
  List<Schema.Counter> countersBehind(TargetTable table);
}
