package dev.tieout.cli.run;

import org.jspecify.annotations.Nullable;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.Origin;
import dev.tieout.core.suite.Suite;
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
