package dev.tieout.engines.spi;

import dev.tieout.core.connection.Database;
import dev.tieout.core.suite.binding.BlockRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Predicate;

/** The engines on the class path, in the order of their service lines. */
public final class Engines implements BlockRegistry {
  private static final List<EngineProvider<?>> PROVIDERS = load();

  public static List<EngineProvider<?>> all() {
    return PROVIDERS;
  }

  public static Optional<EngineProvider<?>> find(Predicate<EngineProvider<?>> test) {
    return PROVIDERS.stream().filter(test).findFirst();
  }

  /** Where a block leads. Nothing is connected to. */
  public static Endpoint open(Database database, EngineProvider.Purpose purpose) {
    return find(engine -> engine.block().isInstance(database))
        .orElseThrow()
        .open(database, purpose);
  }

  @Override
  public List<EngineProvider<?>> blocks() {
    return PROVIDERS;
  }

  private static List<EngineProvider<?>> load() {
    List<EngineProvider<?>> providers = new ArrayList<>();
    for (EngineProvider<?> provider :
        ServiceLoader.load(EngineProvider.class, Engines.class.getClassLoader())) {
      providers.add(provider);
    }
    return List.copyOf(providers);
  }
}
