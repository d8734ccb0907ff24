package dev.tieout.engines.spi;

import dev.tieout.core.rules.ColumnType;
import java.util.Optional;

/**
 * An engine's own fast hash. Each column is hashed under its own seed, and the results are combined
 * and then mixed, so that values cannot move between columns or rows unseen.
 */
public interface NativeHash {
  /** The hash of a value as it is stored; empty if its type has none that covers every bit. */
  Optional<String> ofStored(String value, ColumnType type, int seed);

  String ofText(String text, int seed);

  String xor(String left, String right);

  /** Spreads every bit of the combined hash over the result. */
  String mix(String combined);

  /** A constant of the hash's type. */
  String constant(long value);

  /** A query for whatever else must be the same on two servers for their hashes to compare. */
  String environmentQuery();
}
