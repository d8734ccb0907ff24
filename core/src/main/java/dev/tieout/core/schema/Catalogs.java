package dev.tieout.core.schema;

import dev.tieout.core.access.Databases;
import dev.tieout.core.catalog.Catalog;
import dev.tieout.core.failure.Cancellation;
import java.time.Duration;

/** The compared databases, which also tell what tables they have. */
public interface Catalogs extends Databases {
  Catalog catalog(String connection, Duration queryTimeout, Cancellation cancellation);

  /** A file is one table, and has no catalog. */
  boolean isFile(String connection);
}
