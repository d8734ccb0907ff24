package dev.tieout.core.suite;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The SQL that runs before and after a suite or one reconciliation, in order. */
public record Scripts(
    List<Script> setup,
    List<Script> teardown,
    boolean teardownOnFailure,
    boolean ignoreSetupErrors) {

  public static final Scripts NONE = new Scripts(List.of(), List.of(), false, false);

  /** SQL for one connection: either statements, or the absolute path of a file of them. */
  public record Script(String connection, List<String> statements, @Nullable Path file) {}
}
