package dev.tieout.engines.duckdb;

import dev.tieout.core.rules.ColumnType;
import dev.tieout.engines.spi.NativeHash;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * DuckDB's hash of a 64-bit integer, which is one to one. Its hash of text lets changes in every
 * eighth byte cancel, so text goes through MD5.
 */
final class DuckDbHash implements NativeHash {

  @Override
  public Optional<String> ofStored(String value, ColumnType type, int seed) {

    Optional<String> bits =
        switch (type.kind()) {
          case INTEGER -> Optional.of("TRY_CAST(" + value + " AS BIGINT)");
          case TIMESTAMP, INSTANT ->
              Optional.of("epoch_us(" + value + ")").filter(micros -> type.fractionDigits() <= 6);
          case BOOLEAN,
              DECIMAL,
              SINGLE,
              DOUBLE,
              TEXT,
              PADDED_TEXT,
              UUID,
              JSON,
              BINARY,
              DATE,
              TIME,
              BITS,
              INTERVAL,
              NESTED,
              OTHER ->
              Optional.empty();
        };

    return bits.map(number -> seeded(mix(number), seed));
  }

  @Override
  public String ofText(String text, int seed) {
    return seeded("md5_number_lower(" + text + ")", seed);
  }

  @Override
  public String xor(String left, String right) {
    return "xor(" + left + ", " + right + ")";
  }

  /** The hash of NULL is a number, which would hide a value that could not be hashed. */
  @Override
  public String mix(String combined) {
    return "NULLIF(hash(" + combined + "), hash(NULL))";
  }

  @Override
  public String constant(long value) {
    return "CAST(" + value + " AS UBIGINT)";
  }

  @Override
  public String environmentQuery() {
    return "version()";
  }

  private String seeded(String hash, int seed) {
    // Hashing the seed itself would let (1, 2) and (2, 1) cancel alike.
    return mix(xor(hash, constant(new SplittableRandom(-seed).nextLong() >>> 1)));
  }
}
