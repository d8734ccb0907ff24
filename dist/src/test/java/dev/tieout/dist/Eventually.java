package dev.tieout.dist;

import static org.assertj.core.api.Assertions.fail;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;

/** Waits for another process. The limit only ends a hang; it measures nothing. */
final class Eventually {
  static final Duration LIMIT = Duration.ofMinutes(4);

  private Eventually() {}

  static void eventually(String what, Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plus(LIMIT);
    while (!condition.call()) {
      if (Instant.now().isAfter(deadline)) {
        fail("waited in vain until " + what);
      }
      Thread.sleep(200);
    }
  }
}
