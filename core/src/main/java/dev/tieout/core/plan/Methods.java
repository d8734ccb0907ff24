package dev.tieout.core.plan;

import static java.util.stream.Collectors.joining;

import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.Checksum.Hash;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Sides;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.HashAlgorithm;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.ReconciliationReport.Strategy;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses between checksums in the databases and streaming every row. No verdict depends on it. */
record Methods(
    Reconciliation definition, Sides sides, Both<Relation> relations, Consumer<String> warnings) {

  /** What reading and comparing one value costs this process, as {@code bench/} measured it. */
  private static final double CLIENT_NANOS_PER_VALUE = 70;

  /**
   * The checksum is null for streaming.
   *
   * @param required whether the suite or a connection insists on the checksum
   */
  record Method(@Nullable Checksum checksum, Strategy strategy, boolean required) {}

  Method choose(RowLayout layout, boolean small) {
    boolean forbidden = !sides.allowStreaming();
    boolean asked = definition.hashAlgorithm() != HashAlgorithm.AUTO;
    List<Hash> candidates = candidates();
    if (small && !asked) {
      return streaming("no side has more rows than bisection.threshold");
    }
    if (!small
        && !sides
            .ask((side, queries) -> queries.pacing().keepsRateInSql(relations.on(side)))
            .all(Boolean::booleanValue)) {
      String reason = "only a stream can keep pace.rows_per_second where no index divides the rows";
      if (forbidden) {
        throw new Failure(reason + ", and allow_streaming: false forbids one");
      }
      return streaming(reason);
    }
    Optional<ColumnPair> opaque =
        layout.columns().stream()
            .filter(
                column -> anySide(q -> !q.canChecksum(column) || !q.canChecksum(column.finest())))
            .findFirst();
    boolean possible = opaque.isEmpty() && !candidates.isEmpty();
    Optional<Checksum> proven =
        possible
            ? candidates.stream()
                .map(hash -> new Checksum(hash, layout))
                .filter(this::proven)
                .findFirst()
            : Optional.empty();
    if (proven.isEmpty()) {
      String reason =
          possible
              ? "a database did not compute the checksum of known values correctly"
              : opaque
                  .map(
                      column ->
                          "column " + column.name() + " has no checksum that both sides share")
                  .orElse("the two sides share no hash");
      if (forbidden && !small) {
        throw new Failure(reason + ", and allow_streaming: false forbids reading every row");
      }
      if (possible) {
        warnings.accept(reason + ", so every row was read");
      }
      return streaming(reason);
    }
    Checksum checksum = proven.get();
    if (forbidden) {
      return checksumming(checksum, "a connection forbids streaming", true);
    }
    if (asked) {
      return checksumming(checksum, "the suite asks for " + checksum.hash().label(), true);
    }
    if (checksum.hash().fast()) {
      return checksumming(checksum, "both sides have the same fast hash", false);
    }
    return anySide(Queries::scalesOut)
        ? checksumming(checksum, "a warehouse hashes rows faster than it sends them", false)
        : cheaper(checksum);
  }

  /** The hashes that the suite allows and both sides have, best first. */
  private List<Hash> candidates() {
    boolean sameEngine = relations.source().hasEngineOf(relations.target());
    List<Hash> allowed =
        switch (definition.hashAlgorithm()) {
          case AUTO ->
              Stream.of(Hash.values()).filter(h -> sameEngine || h != Hash.NATIVE).toList();
          case MD5 -> List.of(Hash.MD5);
          case FARM_FINGERPRINT -> onBothSides(Hash.FARM_FINGERPRINT);
          case XXHASH64 -> onBothSides(Hash.XXHASH64);
        };
    return allowed.stream().filter(hash -> !anySide(q -> !q.hashes().contains(hash))).toList();
  }

  /** A suite that asks for one engine's hash was written for that engine. */
  private List<Hash> onBothSides(Hash hash) {
    String lacking =
        Stream.of(Side.values())
            .filter(side -> !sides.on(side).hashes().contains(hash))
            .map(side -> "the " + side + " (" + relations.on(side).engine() + ")")
            .collect(joining(" and "));
    if (!lacking.isEmpty()) {
      throw new Failure(
          "hash_algorithm: "
              + hash.label()
              + " is not available on "
              + lacking
              + "; with hash_algorithm: auto, tieout chooses what both sides have");
    }
    return List.of(hash);
  }

  private boolean proven(Checksum checksum) {
    Both<Optional<String>> signatures =
        sides.ask((side, queries) -> queries.hashSignature(checksum.hash()));
    return signatures.source().isPresent()
        && signatures.source().equals(signatures.target())
        && sides
            .ask((side, queries) -> queries.confirms(relations.on(side), side, checksum))
            .all(Boolean::booleanValue);
  }

  private boolean anySide(Predicate<Queries> test) {
    return Stream.of(Side.values()).map(sides::on).anyMatch(test);
  }

  private Method cheaper(Checksum checksum) {
    if (sides.rowsPerSecond() < Queries.MEASURED_ROWS / 2) {
      return streaming("any link keeps up with pace.rows_per_second");
    }
    Both<Queries.RowCost> costs =
        sides.ask((side, queries) -> queries.measure(relations.on(side), side, checksum));
    double hashing = Math.max(costs.source().checksumNanos(), costs.target().checksumNanos());
    double moving =
        Math.max(costs.source().transferNanos(), costs.target().transferNanos())
            + CLIENT_NANOS_PER_VALUE * checksum.layout().columns().size();
    String reason =
        String.format(
            Locale.ROOT,
            "a row takes about %.1f µs to hash and %.1f µs to stream",
            hashing / 1000,
            moving / 1000);
    return hashing <= moving ? checksumming(checksum, reason, false) : streaming(reason);
  }

  static Method streaming(String reason) {
    return new Method(null, new Strategy("stream", null, reason), false);
  }

  private static Method checksumming(Checksum checksum, String reason, boolean required) {
    return new Method(
        checksum, new Strategy("checksum", checksum.hash().label(), reason), required);
  }
}
