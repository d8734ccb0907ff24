package dev.tieout.cli.run;

import dev.tieout.cli.ledger.Journals;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.verdict.Origin;
import dev.tieout.core.verdict.Parent;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What to run in this process, and what its ledger entries say of where it comes from.
 *
 * @param origin null where no file holds the connections
 */
public record LocalRun(Suite suite, @Nullable Origin origin, @Nullable Parent parent, Kind kind) {
  /** What else is known of it. */
  public sealed interface Kind {}

  /** All rows of the suite's tables, from the start. */
  public record Whole() implements Kind {}

  /**
   * The same for a {@code diff} whose connections no file holds.
   *
   * @param suite gives its text, with those connections and without their secrets
   * @param origin all but the file of that text
   */
  public record Unsaved(Supplier<String> suite, Origin origin) implements Kind {}

  /** Only these keys, by reconciliation. */
  public record Listed(Map<String, List<Map<String, @Nullable String>>> keys) implements Kind {}

  /** What its parent left undone. With no journal, only finished reconciliations are spared. */
  public record Resumed(Journals.@Nullable Found journal) implements Kind {}

  public LocalRun(Suite suite, @Nullable Origin origin, @Nullable Parent parent) {
    this(suite, origin, parent, new Whole());
  }

  public static LocalRun of(Suite suite) {
    return new LocalRun(suite, null, null);
  }
}
