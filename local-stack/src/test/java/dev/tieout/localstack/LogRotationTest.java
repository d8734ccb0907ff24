package dev.tieout.localstack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogRotationTest {
  @Test
  void keepsTheNewestPartsOfALogThatItsWriterHoldsOpen(@TempDir Path folder) throws IOException {
    Path log = folder.resolve("worker.log");
    try (OutputStream writer = Files.newOutputStream(log, CREATE, APPEND)) {
      for (int line = 1; line <= 15; line++) {
        writer.write("line %02d\n".formatted(line).getBytes(UTF_8));
        new LogRotation(log, 16).rotateIfDue();
      }
    }

    assertThat(log).hasContent("line 15");
    assertThat(folder.resolve("worker.log.1")).hasContent("line 13\nline 14");
    assertThat(folder.resolve("worker.log.4")).hasContent("line 07\nline 08");
    assertThat(folder.toFile().list()).hasSize(5);
  }
}
