package dev.tieout.engines.runtime;

import dev.tieout.engines.spi.Sessions;
import java.util.function.Consumer;

/**
 * On whose behalf queries run.
 *
 * @param work names it in the server's list of sessions; may be empty
 * @param waits is told why a query waits, every few seconds for as long as it does
 */
public record Asker(String work, Consumer<String> waits) {
  /** The comment before each query. It is safe within quotes too. */
  String mark() {
    return Sessions.Activity.MARK
        + (work.isEmpty() ? "" : work.replaceAll("[^\\w./-]", "-") + " ")
        + "*/ ";
  }
}
