package dev.tieout.cli.terminal;

import dev.tieout.core.failure.Cancellation;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns Ctrl-C and SIGTERM into a cancellation, so that queries stop and the run is recorded. */
public final class Interruption {
  /** For queries to stop and teardown to run. A database that is gone must not hold us for ever. */
  private static final Duration GRACE = Duration.ofSeconds(30);

  private final Terminal terminal;
  private final Cancellation cancellation = new Cancellation();
  private final CountDownLatch finished = new CountDownLatch(1);
  private volatile int exitCode = ExitCode.FAILED;

  /** Work that returns an exit code. */
  public interface Work {
    int run(Cancellation cancellation) throws Exception;
  }

  private Interruption(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Runs the work. After a signal, the process exits as soon as the work has ended. */
  public static int guard(Terminal terminal, Work work) throws Exception {
    return new Interruption(terminal).guard(work);
  }

  /** The same for work whose exit code must stand if it ends in spite of the signal. */
  public static int guardKeepingExitCode(Terminal terminal, Work work) throws Exception {
    Interruption interruption = new Interruption(terminal);
    return interruption.guard(
        cancellation -> {
          interruption.exitCode = work.run(cancellation);
          return interruption.exitCode;
        });
  }

  private int guard(Work work) throws Exception {
    Thread hook = new Thread(this::interrupt, "tieout-interruption");
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      return work.run(cancellation);
    } catch (Exception e) {
      if (!cancellation.isCancelled()) {
        throw e;
      }
      // The process ends before Main could say it.
      return Failures.report(e, terminal);
    } finally {
      finished.countDown();
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException expected) {
        // The hook is running, and sets the exit code.
      }
    }
  }

  private void interrupt() {
    try {
      terminal.err().print(terminal.showsProgress() ? ProgressLine.ERASE : "");
      terminal.error("cancelling");
      new Thread(cancellation::cancel, "tieout-cancellation").start();
      if (!finished.await(GRACE.toSeconds(), TimeUnit.SECONDS)) {
        terminal.error("gave up waiting after " + GRACE.toSeconds() + " s; queries may still run");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      Runtime.getRuntime().halt(exitCode);
    }
  }
}
