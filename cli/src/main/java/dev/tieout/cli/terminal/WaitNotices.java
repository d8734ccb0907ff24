package dev.tieout.cli.terminal;

import dev.tieout.report.Printable;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Says on stderr why queries wait: at once, and then every few minutes. */
public final class WaitNotices implements Consumer<String> {
  private static final long REPEAT_NANOS = TimeUnit.MINUTES.toNanos(5);

  private final Terminal terminal;
  private final Map<String, Long> saidAt = new HashMap<>();

  public WaitNotices(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public synchronized void accept(String reason) {
    // The figures after a connection's name change as it waits.
    String wording = reason.replaceAll(" \\d+(s| other sessions? (is|are))", "");
    Long last = saidAt.get(wording);
    if (last == null || System.nanoTime() - last > REPEAT_NANOS) {
      saidAt.put(wording, System.nanoTime());
      String erase = terminal.showsProgress() ? ProgressLine.ERASE : "";
      terminal.err().println(erase + Printable.lines("tieout: " + reason));
    }
  }
}
