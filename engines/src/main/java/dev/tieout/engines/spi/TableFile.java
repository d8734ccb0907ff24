package dev.tieout.engines.spi;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.TextFile;
import dev.tieout.core.suite.Dataset;
import java.util.Optional;

/** A file that is one table. It describes itself, as no database knows it by a name. */
public interface TableFile {
  Queries.Description describe(Dataset dataset);

  /** The rows as they are found now. */
  Relation asNow(Dataset dataset);

  /** Empty if the file has types of its own. */
  Optional<TextFile> asText();
}
