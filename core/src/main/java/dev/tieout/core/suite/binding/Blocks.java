package dev.tieout.core.suite.binding;

import java.util.List;

/** The keys that a choice of blocks declares. */
public final class Blocks {
  private Blocks() {}

  /**
   * The keys of one block among the records of a sealed interface; none if it has no such block.
   */
  public static List<String> keysOf(Class<?> choice, String name) {
    for (Class<?> block : choice.getPermittedSubclasses()) {
      if (Field.blockName(block).equals(name)) {
        return Field.keysOf(block);
      }
    }
    return List.of();
  }
}
