package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.binding.Binder;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Node.Mapping;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** What suites, connections files and environments files have in common. */
final class TopLevel {
  private TopLevel() {}

  static Path folderOf(Path file) {
    Path absolute = file.toAbsolutePath();
    return Objects.requireNonNullElse(absolute.getParent(), absolute);
  }

  /** Top-level keys that start with {@code x-} only hold anchors. */
  static Mapping withoutAnchorKeys(Mapping root) {
    return root.without(key -> key.startsWith("x-"));
  }

  /** Binds the top level, but leaves the entries under one key for the caller to bind. */
  static <T> T bindWithout(String key, Class<T> type, Mapping root, Binder binder) {
    Mapping rest = withoutAnchorKeys(root);
    Node left = root.get(key);
    return binder.bind(
        type, left.present() ? rest.with(key, new Mapping(left.place(), Map.of())) : rest);
  }
}
