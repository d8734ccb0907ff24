package dev.tieout.cli.run;

import dev.tieout.core.suite.Suite;
import dev.tieout.core.verdict.Origin;
import dev.tieout.core.verdict.Parent;
import org.jspecify.annotations.Nullable;

/**
 * What to run in this process, and what its ledger entries say of where it comes from.
 *
 * @param origin null where no file holds the connections
 */
public record LocalRun(Suite suite, @Nullable Origin origin, @Nullable Parent parent) {

  public static LocalRun of(Suite suite) {
    return new LocalRun(suite, null, null);
  }
}
