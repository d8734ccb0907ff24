package dev.tieout.core.export;

import dev.tieout.core.ledger.Head;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;

/** Where ledgers are exported to. It takes several ledgers, and knows how far it has each. */
public interface AuditTable extends Closeable {

  /** A format whose libraries are loaded only when it is asked for. */
  interface Format {
    /** Makes nothing until rows are added. */
    AuditTable open(Path path) throws IOException;
  }

  /** The last entry of this ledger that the table holds. */
  Head lastOf(String ledger) throws IOException;

  /** Takes the rows of one entry and one pair of tables, of which there is at least one. */
  void add(Iterator<AuditRow> rows) throws IOException;

  /** Makes what was added part of the table, all of it or none. */
  void commit() throws IOException;
}
