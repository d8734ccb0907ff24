package dev.tieout.core.plan;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Sides;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Reconciliation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows that are held against themselves agree whatever became of their copy. */
record SameRows(
    Reconciliation definition,
    Sides sides,
    Both<Queries.Description> described,
    List<ColumnPair> compared) {

  /** One dataset of a side. */
  private record Reading(
      Side side, Dataset dataset, Queries.Description described, Queries queries) {}

  void refuse() {
    List<Reading> earlier = new ArrayList<>();
    for (Side side : Side.values()) {
      List<Dataset> parts = definition.on(side).each();
      for (int i = 0; i < parts.size(); i++) {
        Reading part =
            new Reading(
                side, parts.get(i), described.on(side).each().get(i), sides.on(side).each().get(i));
        earlier.forEach(other -> refuse(other, part));
        earlier.add(part);
      }
    }
  }

  private void refuse(Reading one, Reading other) {
    boolean rowPolicy =
        Stream.of(one, other).anyMatch(each -> each.described().relation().traits().rowPolicy());
    boolean oneView =
        one.described().server().equals(other.described().server())
            && (!rowPolicy || one.dataset().connection().equals(other.dataset().connection()));
    if (oneView
        && (writtenAlike(one, other)
            || (one.side() != other.side() && resolvedAlike(one, other)))) {
      String address = one.described().relation().address();
      throw new Failure(
          one.side() == other.side()
              ? "two parts of the %s read the same table in %s, so its rows would count twice; check where %s and %s lead"
                  .formatted(
                      one.side(), address, one.dataset().connection(), other.dataset().connection())
              : "source and target read the same table in "
                  + address
                  + ", so comparing them proves nothing; check where each one leads");
    }
  }

  private boolean writtenAlike(Reading one, Reading other) {
    return one.described()
            .relation()
            .traits()
            .identity()
            .equals(other.described().relation().traits().identity())
        && words(one.dataset().query()).equals(words(other.dataset().query()))
        && words(one.dataset().where()).equals(words(other.dataset().where()))
        && Objects.equals(one.dataset().asOf(), other.dataset().asOf())
        && compared.stream()
            .allMatch(pair -> pair.on(one.side()).name().equals(pair.on(other.side()).name()));
  }

  /** A view or a query may be no more than another name for the other side. */
  private boolean resolvedAlike(Reading one, Reading other) {
    Optional<String> first = resolved(one);
    return first.isPresent() && first.equals(resolved(other));
  }

  private Optional<String> resolved(Reading part) {
    return part.queries()
        .resolved(
            part.described().relation(),
            compared.stream().map(pair -> pair.on(part.side())).toList());
  }

  private static String words(@Nullable String sql) {
    return requireNonNullElse(sql, "").replaceAll("[\\s;]+", " ").strip();
  }
}
