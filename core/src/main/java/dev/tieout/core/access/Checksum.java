package dev.tieout.core.access;

import dev.tieout.core.json.Labelled;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.RowLayout;
import java.util.List;

/**
 * What a database hashes in each row.
 *
 * @param layout the hash of its key chooses a row's bucket
 */
public record Checksum(Hash hash, RowLayout layout) {

  /** Every digit is hashed, so that Java sees each row that may have lost some. */
  public List<ColumnPair> columns() {
    return layout.columns().stream().map(ColumnPair::finest).toList();
  }

  /** The row hash, fastest first. */
  public enum Hash implements Labelled {
    /** The engine's own, on values as it stores them. Both sides must be that engine. */
    NATIVE,
    /** A warehouse's fast hash, of the same text as {@link #MD5}. */
    FARM_FINGERPRINT,
    /** Another, of that text too. */
    XXHASH64,
    /** Of a text that every engine can write. */
    MD5,
    /** Of that text too, for a server without MD5. */
    SHA256;

    /** Whether it costs a database so little that it always beats streaming. */
    public boolean fast() {
      return this != MD5 && this != SHA256;
    }
  }
}
