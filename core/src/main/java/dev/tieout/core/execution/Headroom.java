package dev.tieout.core.execution;

import com.sun.management.OperatingSystemMXBean;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/**
 * Admits streams of many rows while this machine has idle time. Past that point more streams only
 * take turns, and starve the compiler that would make them all fast.
 */
final class Headroom {
  private static final Duration GLANCE = Duration.ofMillis(100);
  private static final double IDLE_BELOW = 0.8;
  private static final double WAITING_BELOW = 0.1;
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
    return new Headroom(Runtime.getRuntime().availableProcessors(), Headroom::load);
  }

  /** A process whose streams only wait gains nothing by having fewer, however busy others are. */
  private static double load() {
    OperatingSystemMXBean system =
        (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    double machine = system.getCpuLoad();
    return system.getProcessCpuLoad() < WAITING_BELOW ? 0 : machine;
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
