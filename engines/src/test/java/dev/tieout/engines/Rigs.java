package dev.tieout.engines;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One rig for each pairing of engines, which the tests of a class share. */
final class Rigs implements AfterAllCallback {
  private final Map<List<Engine>, Rig> made = new HashMap<>();

  Rig of(Engine source, Engine target) {
    return made.computeIfAbsent(List.of(source, target), pairing -> new Rig(source, target));
  }

  /** For what does not depend on the engines. */
  Rig any() {
    return of(Engine.DUCKDB, Engine.DUCKDB);
  }

  @Override
  public void afterAll(ExtensionContext context) {
    made.values().forEach(Rig::close);
    made.clear();
  }
}
