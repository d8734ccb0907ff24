package dev.tieout.dist;

import java.nio.file.Path;
import java.util.Arrays;

/** The tieout command that this build laid out. */
final class Installed {
  private Installed() {}

  static ProcessBuilder tieout(Path currentFolder, Object... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(Path.of(System.getProperty("tieout.home"), "bin", "tieout").toString());
    Arrays.stream(arguments).map(String::valueOf).forEach(builder.command()::add);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return builder.directory(currentFolder.toFile());
  }
}
