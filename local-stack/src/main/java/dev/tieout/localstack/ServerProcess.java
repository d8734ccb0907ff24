package dev.tieout.localstack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** One life of a server, from its start to its exit. */
public record ServerProcess(Server server, Process process, Path log, long startedAt) {
  /** Generous, as a whole stack may be starting on two busy cores. */
  static final Duration START_LIMIT = Duration.ofMinutes(5);

  private static final Duration STOP_LIMIT = Duration.ofSeconds(10);
  private static final Duration READY_POLL = Duration.ofMillis(200);
  private static final int LAST_WORDS_BYTES = 2_000;

  public static ServerProcess start(Server server, Path log) throws IOException {
    Process process = server.launch().redirectOutput(Redirect.appendTo(log.toFile())).start();
    return new ServerProcess(server, process, log, System.nanoTime());
  }

  /** Waits until the server can be given work; fails with the end of its log if it never can. */
  public void awaitReady() throws InterruptedException {
    while (!server.isReady()) {
      if (exitsWithin(READY_POLL) || age().compareTo(START_LIMIT) > 0) {
        throw failedToStart(server, log);
      }
    }
  }

  /** Asks the server to stop, and kills it if it takes too long. */
  public void stop() throws InterruptedException {
    if (process.isAlive()) {
      server.askToStop(process);
    }
    if (!exitsWithin(STOP_LIMIT)) {
      kill();
    }
  }

  void kill() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }

  boolean exitsWithin(Duration time) throws InterruptedException {
    return process.waitFor(time.toMillis(), TimeUnit.MILLISECONDS);
  }

  int exitCode() {
    return process.exitValue();
  }

  long pid() {
    return process.pid();
  }

  Duration age() {
    return Duration.ofNanos(System.nanoTime() - startedAt);
  }

  static StackException failedToStart(Server server, Path log) {
    try (InputStream text = Files.newInputStream(log)) {
      text.skipNBytes(Math.max(0, Files.size(log) - LAST_WORDS_BYTES));
      return new StackException(
          "%s did not start. The end of %s:%n%s"
              .formatted(server.name(), log, new String(text.readAllBytes(), UTF_8).strip()));
    } catch (IOException unreadable) {
      return new StackException(server.name() + " did not start, and left no log", unreadable);
    }
  }
}
