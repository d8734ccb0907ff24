package dev.tieout.cli.terminal;

import dev.tieout.core.verdict.RunReport.Progress;
import dev.tieout.report.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** One line on stderr that says how far a run has come. It appears on a terminal only. */
public final class ProgressLine {
  static final String ERASE = "\r\u001b[K";

  // A line that wrapped could not be erased.
  private static final String WRAP_OFF = "\u001b[?7l";
  private static final String WRAP_ON = "\u001b[?7h";
  private static final long QUIET_MILLIS = 700;
  private static final long PERIOD_MILLIS = 250;

  private final Terminal terminal;
  private final Supplier<@Nullable Progress> progress;
  private final long started = System.nanoTime();
  private boolean erased;

  private ProgressLine(Terminal terminal, Supplier<@Nullable Progress> progress) {
    this.terminal = terminal;
    this.progress = progress;
  }

  public static <T> T during(
      Terminal terminal, Supplier<@Nullable Progress> progress, IOSupplier<T> work)
      throws IOException {
    if (!terminal.showsProgress()) {
      return work.get();
    }
    ProgressLine line = new ProgressLine(terminal, progress);
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    Future<?> drawing =
        timer.scheduleWithFixedDelay(
            line::draw, QUIET_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    try {
      return work.get();
    } finally {
      drawing.cancel(false);
      timer.shutdown();
      line.erase();
    }
  }

  private static String describe(@Nullable Progress progress, Duration elapsed) {
    StringBuilder line = new StringBuilder(Words.duration(elapsed)).append("  ");
    if (progress == null || progress.tasks() == 0) {
      return line.append("preparing").toString();
    }
    if (progress.reconciliations() > 1) {
      line.append(progress.reconciliationsDone()).append('/').append(progress.reconciliations());
      line.append(" done, ");
    }
    line.append(progress.tasksDone()).append('/').append(progress.tasks()).append(" tasks, ");
    line.append(Words.count(progress.rowsCompared(), "row")).append(" compared, ");
    return line.append(Words.count(progress.differences(), "difference")).toString();
  }

  private synchronized void erase() {
    erased = true;
    terminal.err().append(ERASE).flush();
  }

  private synchronized void draw() {
    if (!erased) {
      String line = describe(progress.get(), Duration.ofNanos(System.nanoTime() - started));
      terminal.err().append(ERASE + WRAP_OFF + line + WRAP_ON).flush();
    }
  }
}
