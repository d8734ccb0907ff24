package dev.tieout.localstack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class SupervisorTest {
  private final BlockingQueue<String> notices = new LinkedBlockingQueue<>();
  private final Script server = new Script();
  private DataFolder data;
  private Supervisor supervisor;

  private static final class Script implements Server {
    volatile String text = "exec sleep 600";
    volatile boolean live = true;

    @Override
    public String name() {
      return "script";
    }

    @Override
    public ProcessBuilder launch() {
      return new ProcessBuilder("sh", "-c", text);
    }

    @Override
    public boolean isLive() {
      return live;
    }
  }

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    data = DataFolder.hold(folder);
    supervisor = new Supervisor(server, data, Duration.ofMillis(40), notices::add);
  }

  @AfterEach
  void stop() throws Exception {
    supervisor.requestStop();
    supervisor.awaitStop();
    data.close();
  }

  @Test
  void restartsAKilledServerAndRecordsItsNewId() throws Exception {
    supervisor.start().get();
    ProcessHandle first = running();

    first.destroyForcibly();

    assertThat(notices.take()).isEqualTo("script exited with code 137; restarting it");
    assertThat(running().pid()).isNotEqualTo(first.pid());
  }

  @Test
  void replacesAServerThatStopsAnswering() throws Exception {
    supervisor.start().get();
    ProcessHandle first = running();

    server.live = false;

    assertThat(notices.take()).isEqualTo("script failed its liveness check; restarting it");
    assertThat(first.isAlive()).isFalse();
    assertThat(running().isAlive()).isTrue();
  }

  @Test
  void givesUpOnAServerThatNeverStartsAndQuotesItsLog() {
    server.text = "echo no such setting; exit 1";
    server.live = false;

    CompletableFuture<Void> ready = supervisor.start();

    assertThatThrownBy(ready::get)
        .cause()
        .hasMessageContainingAll("script did not start", "no such setting");
  }

  @Test
  void stoppingLeavesNoProcessAndNoIdFile() throws Exception {
    supervisor.start().get();
    ProcessHandle process = running();

    supervisor.requestStop();
    supervisor.awaitStop();

    assertThat(process.isAlive()).isFalse();
    assertThat(data.pidFileOf(server)).doesNotExist();
    assertThat(notices).isEmpty();
  }

  private ProcessHandle running() throws IOException, InterruptedException {
    while (!Files.exists(data.pidFileOf(server))) {
      Thread.sleep(10);
    }
    long pid = Long.parseLong(Files.readString(data.pidFileOf(server)).strip());
    return ProcessHandle.of(pid).orElseThrow();
  }
}
