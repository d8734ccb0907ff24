package dev.tieout.core.connection;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/** The engine block of a connection: a record, whose name in lower case is the block's key. */
public interface Database {
  /** The name, and the address, of a database in memory. */
  String MEMORY = ":memory:";

  /** The file or folder of this machine that holds the data, if one does. */
  default Optional<Path> localPath() {
    return Optional.empty();
  }

  /** Whether the data lives and dies with one process. */
  default boolean inMemory() {
    return false;
  }

  /** With the templates for times filled in, if it takes any. */
  default Database at(Instant now) {
    return this;
  }

  /** Whether it is one table, which needs no name and has no schema. */
  default boolean oneTable() {
    return false;
  }
}
