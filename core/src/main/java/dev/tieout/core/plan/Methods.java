package dev.tieout.core.plan;

import dev.tieout.core.access.Both;
import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.Checksum.Hash;
import dev.tieout.core.access.Failure;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Side;
import dev.tieout.core.access.Sides;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.suite.HashAlgorithm;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.ReconciliationReport.Strategy;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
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
    boolean forbidden = Stream.of(Side.values()).anyMatch(s -> !sides.on(s).allowsStreaming());
    boolean md5Wanted = definition.hashAlgorithm() == HashAlgorithm.MD5;
    if (small && !md5Wanted) {
      return streaming("no side has more rows than bisection.threshold");
    }
    Optional<ColumnPair> opaque =
        layout.columns().stream().filter(column -> !canChecksum(column)).findFirst();
    Optional<Hash> hash = opaque.isPresent() ? Optional.empty() : sharedHash(md5Wanted);
    if (hash.isEmpty()) {
      String reason =
          opaque
              .map(column -> "column " + column.name() + " has no checksum that both sides share")
              .orElse("a database did not compute the checksum of known values correctly");
      if (forbidden && !small) {
        throw new Failure(reason + ", and allow_streaming: false forbids reading every row");
      }
      if (opaque.isEmpty()) {
        warnings.accept(reason + ", so every row was read");
      }
      return streaming(reason);
    }
    Checksum checksum = new Checksum(hash.get(), layout);
    if (forbidden) {
      return checksumming(checksum, "a connection forbids streaming", true);
    }
    if (md5Wanted) {
      return checksumming(checksum, "the suite asks for md5", true);
    }
    return hash.get() == Hash.NATIVE
        ? checksumming(checksum, "both sides have the same fast hash", false)
        : cheaper(checksum);
  }

  private Optional<Hash> sharedHash(boolean md5Wanted) {
    boolean sameEngine = relations.source().engine().equals(relations.target().engine());
    List<Hash> candidates =
        sameEngine && !md5Wanted ? List.of(Hash.NATIVE, Hash.MD5) : List.of(Hash.MD5);
    for (Hash hash : candidates) {
      Both<Optional<String>> signatures = sides.ask((side, queries) -> queries.hashSignature(hash));
      if (signatures.source().isPresent() && signatures.source().equals(signatures.target())) {
        return Optional.of(hash);
      }
    }
    return Optional.empty();
  }

  private boolean canChecksum(ColumnPair column) {
    return Stream.of(Side.values()).allMatch(side -> sides.on(side).canChecksum(column));
  }

  private Method cheaper(Checksum checksum) {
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
    String hash = checksum.hash().name().toLowerCase(Locale.ROOT);
    return new Method(checksum, new Strategy("checksum", hash, reason), required);
  }
}
