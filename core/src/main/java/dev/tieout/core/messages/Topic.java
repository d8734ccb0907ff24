package dev.tieout.core.messages;

import java.time.Duration;
import java.util.Locale;

/** The Kafka topics. The internal ones carry keys, so they keep little. */
public enum Topic {
  RUN_REQUESTS(4, Duration.ofHours(6)),
  SEGMENT_TASKS(32, Duration.ofHours(6)),
  SEGMENT_RESULTS(8, Duration.ofHours(6)),
  CANCELLATIONS(1, Duration.ofHours(1)),
  MISMATCHES(4, Duration.ofDays(7)),
  RUN_EVENTS(4, Duration.ofDays(7)),
  DEAD_LETTERS(1, Duration.ofDays(3));

  private final int partitions;
  private final Duration retention;

  Topic(int partitions, Duration retention) {
    this.partitions = partitions;
    this.retention = retention;
  }

  public String kafkaName() {
    return "tieout." + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Whether it is for subscribers, and not for the services. */
  public boolean isPublic() {
    return this == MISMATCHES || this == RUN_EVENTS;
  }

  public int partitions() {
    return partitions;
  }

  public Duration retention() {
    return retention;
  }
}
