package dev.tieout.core.execution;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Sides;
import dev.tieout.core.compare.RowWidth;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * Asks both databases on behalf of a plan. An answer counts only if the process that got it, once
 * it has it, finds the datasets as the planner did.
 *
 * @param sameFiles false where a file may have been written since, as for {@code confirm}
 */
record Reads(Plan plan, Sides sides, boolean sameFiles, RowWidth width) {

  <T> Both<T> ask(BiFunction<Side, Queries, T> question) {
    sides.awaitTurn();
    return sides.ask(
        (side, queries) -> {
          T answer;
          try {
            answer = inTurn(() -> question.apply(side, queries));
          } catch (RuntimeException e) {
            if (!(e instanceof Failure failure) || failure.kind() == Failure.Kind.PERMANENT) {
              check(side, queries); // a change explains the error better than it does itself
            }
            throw e;
          }
          check(side, queries);
          return answer;
        });
  }

  /** A driver may hold a wide row three times over, so the sides take turns at those. */
  private <T> T inTurn(Supplier<T> read) {
    if (width == RowWidth.NARROW) {
      return read.get();
    }
    synchronized (sides) {
      return read.get();
    }
  }

  void check(Side side, Queries queries) {
    Relation whole = plan.relations().on(side);
    Iterator<Relation> found = queries.describeAgain(whole).each().iterator();
    whole.each().forEach(planned -> check(side, planned, found.next()));
  }

  private void check(Side side, Relation planned, Relation found) {
    String connection = "connection " + planned.dataset().connection() + ": ";
    checkPlace(planned, found);
    if (!planned.traits().shape().equals(found.traits().shape())) {
      throw new Failure(
          connection + "the " + side + "'s columns changed during the run; run it again");
    }
    if (found.traits().rowPolicy() && !planned.traits().rowPolicy()) {
      throw new Failure(
          connection
              + "a row-level security policy began to filter the "
              + side
              + " during the run; run it again");
    }
    if (sameFiles && !Objects.equals(planned.traits().version(), found.traits().version())) {
      throw new Failure(connection + planned.address() + " changed during the run; run it again");
    }
  }

  static void checkPlace(Relation planned, Relation found) {
    if (!place(planned).equals(place(found)) || !planned.table().equals(found.table())) {
      throw new Failure(
          "connection "
              + planned.dataset().connection()
              + ": the run was planned on "
              + place(planned)
              + " but read "
              + place(found)
              + "; the planner and every worker need the same connections");
    }
  }

  private static String place(Relation relation) {
    String identity = relation.traits().identity();
    return relation.engine()
        + " "
        + relation.address()
        + (identity.isEmpty() ? "" : " (" + identity + ")");
  }
}
