package dev.tieout.core.suite.binding;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/**
 * Gives the suite reader its engine blocks. It is found by {@link ServiceLoader}, and a service
 * that holds no credentials has none.
 */
public interface BlockRegistry {
  List<? extends BlockType> blocks();

  /** Every block on the class path, by its key. */
  static Map<String, BlockType> installed() {
    return Installed.BLOCKS;
  }

  /** Loaded when the first connection is read. */
  final class Installed {
    private static final Map<String, BlockType> BLOCKS = load();

    private Installed() {}

    private static Map<String, BlockType> load() {
      Map<String, BlockType> blocks = new LinkedHashMap<>();
      for (BlockRegistry registry :
          ServiceLoader.load(BlockRegistry.class, BlockRegistry.class.getClassLoader())) {
        for (BlockType type : registry.blocks()) {
          blocks.put(type.name(), type);
        }
      }
      return Collections.unmodifiableMap(blocks);
    }
  }
}
