package dev.tieout.core.execution;

import java.util.function.Supplier;
import dev.tieout.core.failure.Cancellation;
import java.time.Duration;
import dev.tieout.core.failure.Failure;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.DoubleSupplier;

/**
 * Admits streams of many rows while this machine has idle time. Past that point more streams only
 * take turns, and starve the compiler that would make them all fast.
 */
final class Headroom {
  private static final Duration GLANCE = Duration.ofMillis(100);
  private static final double IDLE_BELOW = 0.8;
  private static final double FULL_ABOVE = 0.95;

  private final int least;
  private final DoubleSupplier load;
  private int allowed;
  private int running;
  private long lastGlance = System.nanoTime();

  /** {@code load} is the busy share of the machine since it was last asked; negative if unknown. */
  Headroom(int least, DoubleSupplier load) {
    this.least = least;
    this.load = load;
    allowed = least;
  }

  static Headroom ofThisMachine() {
    return new Headroom(
        Runtime.getRuntime().availableProcessors(),
        () -> ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getCpuLoad());
  }

  <T> T admit(Cancellation cancellation, Supplier<T> stream) {
    enter(cancellation);
    try {
      return stream.get();
    } finally {
      leave();
    }
  }

  private synchronized void enter(Cancellation cancellation) {
    while (running >= allowed) {
      cancellation.check();
      try {
        wait(GLANCE.toMillis());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw Failure.cancelled();
      }
      glance();
    }
    running++;
  }

  private synchronized void leave() {
    running--;
    notifyAll();
  }

  private void glance() {
    if (System.nanoTime() - lastGlance >= GLANCE.toNanos()) {
      lastGlance = System.nanoTime();
      double busy = load.getAsDouble();
      if (busy < IDLE_BELOW) {
        allowed = Math.max(allowed, running + 1);
      } else if (busy > FULL_ABOVE) {
        allowed = Math.max(least, allowed - 1);
      }
    }
  }
}
