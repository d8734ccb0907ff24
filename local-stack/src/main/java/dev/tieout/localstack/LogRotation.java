package dev.tieout.localstack;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Keeps a log and its few older parts small. The log is copied and emptied, as its writer holds it
 * open and has to outlive whoever watches it.
 */
record LogRotation(Path log, long mostBytes) {
  static final long USUAL_BYTES = 10 << 20;
  private static final int OLDER_PARTS = 4;

  void rotateIfDue() throws IOException {
    if (!Files.exists(log) || Files.size(log) < mostBytes) {
      return;
    }
    for (int age = OLDER_PARTS - 1; age > 0; age--) {
      if (Files.exists(part(age))) {
        Files.move(part(age), part(age + 1), REPLACE_EXISTING);
      }
    }
    try (FileChannel current = FileChannel.open(log, READ, WRITE);
        OutputStream older = Files.newOutputStream(part(1))) {
      Channels.newInputStream(current).transferTo(older);
      current.truncate(0);
    }
  }

  private Path part(int age) {
    return log.resolveSibling(log.getFileName() + "." + age);
  }
}
