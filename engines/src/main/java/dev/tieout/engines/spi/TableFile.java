package dev.tieout.engines.spi;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.TextFile;
import dev.tieout.core.suite.Dataset;

/** Files that are one table. They describe themselves, as no database knows them by a name. */
public interface TableFile {
  Queries.Description describe(Dataset dataset);

  /** The same rows as they are found now. */
  Relation asNow(Relation planned);

  TextFile asText();
}
