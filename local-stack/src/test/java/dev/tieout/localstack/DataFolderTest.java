package dev.tieout.localstack;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {
  @Test
  void killsServersLeftInTheFolderButNotAStrangerWithAReusedId(@TempDir Path folder)
      throws Exception {
    Path pids = Files.createDirectory(folder.resolve("pids")).toRealPath();
    Process leftover = new ProcessBuilder("sh", "-c", "read line", pids.toString()).start();
    Process stranger = new ProcessBuilder("sh", "-c", "read line").start();
    Files.writeString(pids.resolve("kafka.pid"), leftover.pid() + "\n");
    Files.writeString(pids.resolve("audit.pid"), stranger.pid() + "\n");
    Files.writeString(pids.resolve("planner.pid"), "");

    try {
      DataFolder.hold(folder).close();

      assertThat(leftover.waitFor(30, TimeUnit.SECONDS)).isTrue();
      assertThat(stranger.isAlive()).isTrue();
      assertThat(pids).isEmptyDirectory();
    } finally {
      leftover.destroy();
      stranger.destroy();
    }
  }
}
