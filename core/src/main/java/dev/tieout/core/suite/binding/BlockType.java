package dev.tieout.core.suite.binding;

import dev.tieout.core.connection.Database;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Problems;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One kind of engine block, as the suite reader needs to know it. */
public interface BlockType {
  /** The record whose components declare the block's keys. */
  Class<? extends Database> block();

  default String name() {
    return Field.blockName(block());
  }

  default List<String> keys() {
    return Field.keysOf(block());
  }

  /** The one key that may hold templates. {@link Database#at} fills in those for times. */
  default Optional<String> templatedKey() {
    return Optional.empty();
  }

  /** Why the block cannot take a key that is no typing mistake. */
  default Optional<String> whyRefused(String key) {
    return Optional.empty();
  }

  /** The block as written in a file of this folder, with any text that may be a path resolved. */
  default Node located(Node written, Path folder, Problems problems) {
    return written;
  }
}
