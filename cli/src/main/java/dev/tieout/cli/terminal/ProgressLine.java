package dev.tieout.cli.terminal;

import dev.tieout.core.verdict.RunReport.Progress;
import dev.tieout.report.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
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
  private @Nullable Timer timer;

  private ProgressLine(Terminal terminal, Supplier<@Nullable Progress> progress) {
    this.terminal = terminal;
    this.progress = progress;
  }

  public static <T> T during(
      Terminal terminal, Supplier<@Nullable Progress> progress, IOSupplier<T> work)
      throws IOException {
    ProgressLine line = new ProgressLine(terminal, progress);
    line.start();
    try {
      return work.get();
    } finally {
      line.erase();
    }
  }

  private synchronized void start() {
    if (terminal.showsProgress()) {
      TimerTask drawing =
          new TimerTask() {
            @Override
            public void run() {
              draw();
            }
          };
      timer = new Timer("tieout-progress", true);
      timer.schedule(drawing, QUIET_MILLIS, PERIOD_MILLIS);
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
    if (timer != null) {
      timer.cancel();
      timer = null;
      terminal.err().append(ERASE).flush();
    }
  }

  private synchronized void draw() {
    if (timer != null) {
      String line = describe(progress.get(), Duration.ofNanos(System.nanoTime() - started));
      terminal.err().append(ERASE + WRAP_OFF + line + WRAP_ON).flush();
    }
  }
}
