package dev.tieout.core.json;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum whose constants are words of suites, reports or messages. */
public interface Labelled {
  String name();

  @JsonValue
  default String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
