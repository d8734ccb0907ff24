package dev.tieout.engines.runtime;

import dev.tieout.core.access.Checksum;
import dev.tieout.core.rules.ColumnType;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** What one server has shown of its checksums, which a process asks only once. */
public record Proofs(
    Map<Checksum.Hash, Optional<String>> signatures, Map<ColumnType.Kind, Boolean> kinds) {
  public Proofs() {
    this(new ConcurrentHashMap<>(), new ConcurrentHashMap<>());
  }
}
