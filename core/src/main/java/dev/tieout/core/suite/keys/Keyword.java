package dev.tieout.core.suite.keys;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum whose constants are words of the suite file. */
public interface Keyword {
  String name();

  /** The word as suites, reports and messages write it. */
  @JsonValue
  default String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }
}
