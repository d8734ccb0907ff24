package dev.tieout.core.explain;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The zones that have had summer time since 1970, one of each history, the best known first. */
final class SummerTime {
  private static final List<String> BEST_KNOWN =
      List.of(
          "Europe/Berlin",
          "Europe/London",
          "Europe/Athens",
          "America/New_York",
          "America/Chicago",
          "America/Denver",
          "America/Los_Angeles",
          "America/Halifax",
          "America/St_Johns",
          "America/Anchorage",
          "America/Sao_Paulo",
          "Australia/Sydney",
          "Australia/Adelaide",
          "Pacific/Auckland",
          "Europe/Moscow");

  static final List<ZoneId> ZONES = zones();

  private SummerTime() {}

  private static List<ZoneId> zones() {
    Set<List<?>> histories = new HashSet<>();
    return Stream.concat(
            BEST_KNOWN.stream(),
            ZoneId.getAvailableZoneIds().stream()
                .filter(
                    name ->
                        name.matches("(Africa|America|Asia|Atlantic|Australia|Europe|Pacific)/.*"))
                .sorted())
        .map(ZoneId::of)
        .filter(
            zone -> {
              List<ZoneOffsetTransition> changes =
                  zone.getRules().getTransitions().stream()
                      .filter(change -> change.getInstant().isAfter(Instant.EPOCH))
                      .toList();
              return changes.size() > 3
                  && histories.add(List.of(changes, zone.getRules().getTransitionRules()));
            })
        .toList();
  }
}
