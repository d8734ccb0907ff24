package dev.tieout.engines.postgres;

import dev.tieout.core.rules.ColumnType;
import dev.tieout.engines.spi.NativeHash;
import java.util.Optional;

/**
 * PostgreSQL's seeded 64-bit hashes. They are made for hash tables and have blind spots: those of
 * bigint and timestamp fold two halves into one, and that of numeric drops the sign.
 */
final class PostgresHash implements NativeHash {

  @Override
  public Optional<String> ofStored(String value, ColumnType type, int seed) {
    return switch (type.kind()) {
      // A seed is taken whole, so the value goes in as the seed.
      case INTEGER -> Optional.of("hashint4extended(" + seed + ", CAST(" + value + " AS bigint))");
      case TIMESTAMP, INSTANT -> Optional.of(timestamp(value, seed));
      case SINGLE, DOUBLE ->
          Optional.of(
              "hashint4extended(" + seed + ", hashfloat8extended(" + value + ", " + seed + "))");
      case UUID -> Optional.of("uuid_hash_extended(" + value + ", " + seed + ")");
      case BOOLEAN,
          DECIMAL,
          TEXT,
          PADDED_TEXT,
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
  }

  @Override
  public String ofText(String text, int seed) {
    return "hashtextextended(" + text + " COLLATE \"C\", " + seed + ")";
  }

  @Override
  public String xor(String left, String right) {
    return "(" + left + " # " + right + ")";
  }

  @Override
  public String mix(String combined) {
    return "hashint4extended(0, " + combined + ")";
  }

  @Override
  public String constant(long value) {
    return Long.toString(value);
  }

  /** Text is hashed as it is stored, and the same bytes are other letters in another encoding. */
  @Override
  public String environmentQuery() {
    return "current_setting('server_encoding')";
  }

  /** The folded hash tells near times apart, and the epoch tells apart those that fold alike. */
  private static String timestamp(String value, int seed) {
    String folded = "timestamp_hash_extended(CAST(" + value + " AS timestamp), " + seed + ")";
    return "hashfloat8extended(date_part('epoch', " + value + "), " + folded + ")";
  }
}
