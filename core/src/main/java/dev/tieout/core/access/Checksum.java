package dev.tieout.core.access;

import dev.tieout.core.rules.RowLayout;

/**
 * What a database hashes in each row.
 *
 * @param layout the hash of its key chooses a row's bucket
 */
public record Checksum(Hash hash, RowLayout layout) {

  /** The row hash. */
  public enum Hash {
    /** The engine's own, on values as it stores them. Both sides must be that engine. */
    NATIVE,
    /** Of a text that every engine can write. */
    MD5
  }
}
