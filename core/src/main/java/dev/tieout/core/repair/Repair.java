package dev.tieout.core.repair;

import static java.util.stream.Collectors.groupingBy;

import dev.tieout.core.access.Databases;
import dev.tieout.core.access.Sides;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.writing.Target;
import dev.tieout.core.writing.Transaction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/**
 * Makes the targets' differing rows equal to the sources'. Nothing changes before {@link #apply}.
 */
public final class Repair implements AutoCloseable {
  private final RowStore store = new RowStore();
  private final List<TargetRepair> targets = new ArrayList<>();
  private final Cancellation cancellation;

  /** Opens the target of a reconciliation. */
  public interface Targets {
    Target target(Reconciliation definition, Cancellation cancellation);
  }

  /**
   * What was committed.
   *
   * @param trouble why some target was not, after another was or may have been
   */
  public record Applied(List<TargetRepair> done, @Nullable String trouble) {}

  public Repair(Cancellation cancellation) {
    this.cancellation = cancellation;
  }

  /**
   * Reads the rows again, and works out the statements.
   *
   * @throws RepairRefused or a {@link Failure}
   */
  public List<TargetRepair> plan(
      List<Mismatch> mismatches, Databases databases, Targets opener, RepairOptions options) {
    mismatches.stream()
        .collect(
            groupingBy(
                mismatch -> mismatch.definition().target().connection(),
                LinkedHashMap::new,
                Collectors.toList()))
        .forEach(
            (connection, own) -> {
              Target target = opener.target(own.get(0).definition(), cancellation);
              List<TableRepair> tables = new ArrayList<>();
              for (Mismatch mismatch : own) {
                tables.add(
                    Sides.attempt(
                            databases,
                            mismatch.definition(),
                            cancellation,
                            sides ->
                                new TableRepair(
                                    new RepairedTable(mismatch, sides, target, options),
                                    sides,
                                    store,
                                    options))
                        .orThrow());
              }
              targets.add(new TargetRepair(connection, target, tables, store));
            });
    return List.copyOf(targets);
  }

  /**
   * No target commits before all are written and read back, and {@code beforeCommit} has run.
   * Whatever is thrown, every target is as it was.
   */
  public Applied apply(IORunnable beforeCommit) throws IOException {
    Map<TargetRepair, Transaction> open = new LinkedHashMap<>();
    try {
      for (TargetRepair target : targets) {
        try {
          open.put(target, target.write());
        } catch (Failure failure) {
          throw target.reportable(failure);
        }
      }
      beforeCommit.run();
      cancellation.check();
      return commit(open);
    } finally {
      open.values().forEach(Transaction::close);
    }
  }

  private static Applied commit(Map<TargetRepair, Transaction> open) {
    List<TargetRepair> done = new ArrayList<>();
    for (Map.Entry<TargetRepair, Transaction> each : open.entrySet()) {
      TargetRepair target = each.getKey();
      try {
        if (target.writesRows()) {
          each.getValue().commit();
        }
        done.add(target);
      } catch (Failure raw) {
        Failure failure = target.reportable(raw);
        boolean refused = failure.kind() == Failure.Kind.PERMANENT;
        if (refused && done.stream().noneMatch(TargetRepair::writesRows)) {
          throw failure;
        }
        return new Applied(
            done,
            failure.getMessage()
                + "\n"
                + (refused
                    ? "Connection " + target.connection() + " did not commit"
                    : "It is not known whether connection " + target.connection() + " committed")
                + ", and the ledger does not say that it did.");
      }
    }
    return new Applied(done, null);
  }

  @Override
  public void close() {
    store.close();
  }
}
