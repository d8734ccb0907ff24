package dev.tieout.delta;

import dev.tieout.core.export.AuditTable;
import java.io.IOException;
import java.nio.file.Path;

/** Audit tables in Delta Lake's format, found by the command line as a service. */
public final class DeltaFormat implements AuditTable.Format {
  @Override
  public AuditTable open(Path path) throws IOException {
    return new DeltaTable(path);
  }
}
