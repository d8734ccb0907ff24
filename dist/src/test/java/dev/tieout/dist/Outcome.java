package dev.tieout.dist;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** How a command ended and what it printed. */
record Outcome(int exitCode, String out, String err) {
  static Outcome of(ProcessBuilder command) throws IOException, InterruptedException {
    Path out = Files.createTempFile("tieout-", ".out");
    Path err = Files.createTempFile("tieout-", ".err");
    Process process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      return new Outcome(process.waitFor(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroy();
      Files.delete(out);
      Files.delete(err);
    }
  }
}
