package dev.tieout.core.compare;

import java.util.concurrent.atomic.AtomicLong;

/** The heap that all comparisons of one process may fill with rows before they spill to disk. */
public final class MemoryBudget {
  private static final long LARGEST_GRANT = 1 << 20;

  private final AtomicLong free;
  private final long grant;

  public MemoryBudget(long bytes) {
    this.free = new AtomicLong(bytes);
    this.grant = Math.min(bytes, LARGEST_GRANT);
  }

  Share share() {
    return new Share();
  }

  /** One collection's part. Its first grant is on top of the budget, so none is ever starved. */
  final class Share implements AutoCloseable {
    private long granted;

    /** Whether the collection may hold this many bytes. */
    boolean allows(long bytes) {
      while (bytes > granted + grant) {
        if (free.addAndGet(-grant) < 0) {
          free.addAndGet(grant);
          return false;
        }
        granted += grant;
      }
      return true;
    }

    @Override
    public void close() {
      free.addAndGet(granted);
      granted = 0;
    }
  }
}
