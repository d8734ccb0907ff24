package dev.tieout.core.suite.names;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/** Time zones as people write them. */
public final class Zones {
  public static final String EXPECTED =
      "an IANA time zone such as Europe/Warsaw, or an offset such as -03:30";

  private Zones() {}

  public static Optional<ZoneId> parse(String word) {
    if (word.matches("[-+](0\\d|1[0-7]):[0-5]\\d")) {
      return Optional.of(ZoneOffset.of(word));
    }
    // An offset of zero is printed as Z.
    return word.equals("Z")
        ? Optional.of(ZoneOffset.UTC)
        : ZoneId.getAvailableZoneIds().stream()
            .filter(word::equalsIgnoreCase)
            .findFirst()
            .map(ZoneId::of);
  }
}
