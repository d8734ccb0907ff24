package dev.tieout.engines.spi;

import dev.tieout.core.connection.Secret;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A driver's properties. A later value replaces an earlier one, in whatever letter case. */
public final class DriverSettings {
  private final Map<String, Secret> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** Null sets nothing. */
  public DriverSettings set(String name, @Nullable String value) {
    if (value != null) {
      put(name, Secret.of(value));
    }
    return this;
  }

  /** An empty secret sets nothing. */
  public DriverSettings set(String name, Secret value) {
    return value.equals(Secret.EMPTY) ? this : set(name, value.reveal());
  }

  public DriverSettings setAll(Map<String, String> settings) {
    settings.forEach(this::set);
    return this;
  }

  /** Adds a block's {@code params}. */
  public DriverSettings with(Map<String, Secret> parameters) {
    parameters.forEach(this::put);
    return this;
  }

  public boolean has(String name) {
    return values.containsKey(name);
  }

  public Map<String, Secret> toMap() {
    return Map.copyOf(values);
  }

  private void put(String name, Secret value) {
    values.remove(name);
    values.put(name, value);
  }
}
