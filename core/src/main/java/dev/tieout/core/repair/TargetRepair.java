package dev.tieout.core.repair;

import static java.util.stream.Collectors.joining;

import dev.tieout.core.catalog.Schema;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.suite.Reporting;
import dev.tieout.core.writing.Target;
import dev.tieout.core.writing.TargetTable;
import dev.tieout.core.writing.Transaction;
import dev.tieout.core.writing.Write;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** The repair of one target connection: one script, or one transaction. */
public final class TargetRepair {
  private static final int BATCH_ROWS = 500;
  private static final long BATCH_BYTES = 2 << 20;
  private static final int MAX_ATTEMPTS = 5;

  /** A joined statement fails wherever a row is skipped, so it is soon given up. */
  private static final int JOINED_ATTEMPTS = 2;

  private final String connection;
  private final Target target;
  private final List<TableRepair> repairs;
  private final RowStore store;
  private final List<Move> order;
  private List<RepairTally> tallies;

  TargetRepair(String connection, Target target, List<TableRepair> repairs, RowStore store) {
    this.connection = connection;
    this.target = target;
    this.repairs = repairs;
    this.store = store;
    Ties ties = new Ties(repairs.stream().map(repair -> repair.table).toList(), store);
    Cascades.check(repairs, target, ties, store);
    order =
        MoveOrder.of(
            repairs.stream().flatMap(repair -> repair.moves.stream()).toList(), ties, store);
    tallies =
        repairs.stream()
            .map(
                repair ->
                    RepairTally.of(
                        repair, repair.moves.stream().map(Move::mend).toList(), repair.left))
            .toList();
  }

  public String connection() {
    return connection;
  }

  /** What is planned; once it is written, what was done. */
  public List<RepairTally> tallies() {
    return tallies;
  }

  public boolean writesRows() {
    return tallies.stream().anyMatch(tally -> tally.counts().written() > 0);
  }

  /** The same text for as long as both sides' rows stay as they are. */
  public void printScript(String runId, Appendable script) throws IOException {
    target.print(
        comments("Repair of run " + runId),
        order.stream().map(move -> move.write(store)).iterator(),
        script);
  }

  /** Once the repair is written, this leaves out the rows that it skipped. */
  public void printUndo(String runId, Appendable script) throws IOException {
    Iterator<Write> writes =
        IntStream.range(0, order.size())
            .mapToObj(place -> order.get(order.size() - 1 - place))
            .filter(move -> move.mend().misses == 0)
            .map(move -> move.inverse(store).write(store))
            .iterator();
    target.print(comments("Undoes the repair of run " + runId), writes, script);
  }

  private List<String> comments(String title) {
    List<String> lines =
        new ArrayList<>(
            List.of(
                title + ", in " + repairs.get(0).table.mismatch.report().target().address(),
                "A statement does nothing to a row that has changed since it was read."));
    repairs.stream()
        .map(repair -> repair.table.target)
        .filter(table -> table.has(TargetTable.Trait.NO_ROLLBACK))
        .forEach(
            table ->
                lines.add(
                    String.join(".", table.name())
                        + " cannot roll back: an error leaves it half written."));
    return lines;
  }

  /**
   * Writes all rows and reads them back, and leaves the transaction open. After an error it starts
   * again, with that batch row by row: this names the row, or gets past another writer's conflict.
   */
  Transaction write() {
    List<List<Move>> batches = batches();
    Set<Integer> suspects = new HashSet<>();
    while (true) {
      Transaction transaction = target.begin();
      try {
        if (execute(transaction, batches, suspects)) {
          transaction.settle();
          tallies =
              repairs.stream()
                  .map(repair -> new ReadBack(repair, transaction, store, isShared(repair)).check())
                  .toList();
          return transaction;
        }
      } catch (RuntimeException | Error e) {
        transaction.close();
        throw e;
      }
      transaction.close();
    }
  }

  /** False if a batch failed for the first time. */
  private boolean execute(
      Transaction transaction, List<List<Move>> batches, Set<Integer> suspects) {
    for (Move move : order) {
      move.mend().hits = 0;
      move.mend().misses = 0;
    }
    for (int place = 0; place < batches.size(); place++) {
      List<Move> batch = batches.get(place);
      if (suspects.contains(place)) {
        batch.forEach(move -> executeAlone(transaction, move));
        continue;
      }
      try {
        count(
            batch,
            transaction.execute(
                batch.stream().map(move -> move.write(store)).toList(),
                suspects.size() < JOINED_ATTEMPTS));
      } catch (Failure failure) {
        suspects.add(place);
        if (suspects.size() == MAX_ATTEMPTS
            || failure.kind() == Failure.Kind.CANCELLED
            || failure.kind() == Failure.Kind.TIMED_OUT) {
          throw failure;
        }
        return false;
      }
    }
    return true;
  }

  private void executeAlone(Transaction transaction, Move move) {
    Write write = move.write(store);
    try {
      count(List.of(move), transaction.execute(List.of(write), false));
    } catch (Failure failure) {
      List<Write.Held> misfits = write.values().stream().filter(Conversion::isRuledOut).toList();
      String columns =
          (misfits.isEmpty() ? write.values() : misfits)
              .stream().map(held -> held.column().name()).collect(joining(", "));
      String what =
          !misfits.isEmpty()
              ? "the target cannot hold the source's value in column " + columns
              : "the "
                  + write.verb().name().toLowerCase(Locale.ROOT)
                  + (columns.isEmpty() ? "" : " of " + columns)
                  + " failed";
      throw failure.kind() == Failure.Kind.CANCELLED
          ? failure
          : failure.after(
              move.mend().name()
                  + ": "
                  + what
                  + (move.mend().inCycle
                      ? " (it is in a cycle of rows that need each other first, which takes a deferrable key or a column that allows NULL)"
                      : "")
                  + ": ");
    }
  }

  private static void count(List<Move> moves, List<Integer> rows) {
    for (int place = 0; place < moves.size(); place++) {
      Mend mend = moves.get(place).mend();
      switch (rows.get(place)) {
        case 0 -> mend.misses++;
        case 1 -> mend.hits++;
        default -> throw new Failure("the driver does not report one changed row");
      }
    }
  }

  private List<List<Move>> batches() {
    List<List<Move>> batches = new ArrayList<>();
    int start = 0;
    long bytes = 0;
    for (int end = 1; end <= order.size(); end++) {
      bytes += order.get(end - 1).bytes();
      if (end == order.size() || end - start == BATCH_ROWS || bytes >= BATCH_BYTES) {
        batches.add(order.subList(start, end));
        start = end;
        bytes = 0;
      }
    }
    return batches;
  }

  private boolean isShared(TableRepair repair) {
    return repairs.stream()
            .filter(other -> other.table.target.name().equals(repair.table.target.name()))
            .count()
        > 1;
  }

  /** The database's own errors are shown as far as its most guarded reconciliation allows. */
  Failure reportable(Failure failure) {
    Reporting.Level level =
        repairs.stream()
            .map(repair -> repair.table.mismatch.definition().reporting().level())
            .min(Comparator.naturalOrder())
            .orElseThrow();
    return new Failure(failure.kind(), failure.messageAt(level));
  }

  /** The generators that the inserted rows have overtaken. */
  public List<Schema.Counter> countersBehind() {
    return repairs.stream()
        .filter(repair -> repair.moves.stream().anyMatch(move -> move.verb() == Write.Verb.INSERT))
        .map(repair -> repair.table.target)
        .distinct()
        .flatMap(table -> target.countersBehind(table).stream())
        .toList();
  }
}
