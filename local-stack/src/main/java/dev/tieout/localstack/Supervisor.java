package dev.tieout.localstack;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Keeps one server running: restarts it when it dies or stops answering. */
final class Supervisor {
  private static final int FAILED_CHECKS_LIMIT = 6;
  private static final int FIRST_START_ATTEMPTS = 3;
  private static final int LONGEST_PAUSE_IN_CHECKS = 5;

  private final Server server;
  private final DataFolder data;
  private final Duration checkInterval;
  private final Duration glance;
  private final Consumer<String> notices;
  private final CompletableFuture<Void> firstReady = new CompletableFuture<>();
  private final CountDownLatch stopRequest = new CountDownLatch(1);
  private final CountDownLatch restartsForbidden = new CountDownLatch(1);
  private final Thread thread = new Thread(this::keepRunning);
  private int failuresSinceReady;
  private boolean rotates = true;

  Supervisor(Server server, DataFolder data, Duration checkInterval, Consumer<String> notices) {
    this.server = server;
    this.data = data;
    this.checkInterval = checkInterval;
    this.glance = checkInterval.dividedBy(4);
    this.notices = notices;
  }

  /** Completes when the server is first ready, or fails if it cannot get that far. */
  CompletableFuture<Void> start() {
    thread.start();
    return firstReady;
  }

  /** Ctrl-C reaches the servers too, and they must stay down while they wait for their turn. */
  void forbidRestarts() {
    restartsForbidden.countDown();
    firstReady.cancel(false);
  }

  void requestStop() {
    forbidRestarts();
    stopRequest.countDown();
  }

  void awaitStop() throws InterruptedException {
    thread.join();
  }

  private void keepRunning() {
    try {
      while (true) {
        String ending = runOnce();
        failuresSinceReady++;
        if (!firstReady.isDone() && failuresSinceReady == FIRST_START_ATTEMPTS) {
          firstReady.completeExceptionally(ServerProcess.failedToStart(server, data.logOf(server)));
          return;
        }
        int pauseInChecks = Math.min(failuresSinceReady - 1, LONGEST_PAUSE_IN_CHECKS);
        if (opens(restartsForbidden, glance.plus(checkInterval.multipliedBy(pauseInChecks)))) {
          return;
        }
        notices.accept("%s %s; restarting it".formatted(server.name(), ending));
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Runs the server until it ends, and says how it ended. */
  private String runOnce() throws InterruptedException {
    try {
      ServerProcess process = ServerProcess.start(server, data.logOf(server));
      try {
        PrivateFiles.write(data.pidFileOf(server), process.pid() + "\n");
        return watch(process);
      } finally {
        process.stop();
        Files.deleteIfExists(data.pidFileOf(server));
      }
    } catch (IOException failure) {
      return "could not be run (" + failure + ")";
    }
  }

  private String watch(ServerProcess process) throws InterruptedException {
    boolean started = false;
    int failedChecks = 0;
    while (!opens(stopRequest, started ? checkInterval : glance)) {
      rotateLog();
      if (process.exitsWithin(Duration.ZERO)) {
        return "exited with code " + process.exitCode();
      }
      if (started) {
        failedChecks = server.isLive() ? 0 : failedChecks + 1;
      } else if (server.isReady()) {
        started = true;
        failuresSinceReady = 0;
        firstReady.complete(null);
      }
      if (failedChecks == FAILED_CHECKS_LIMIT) {
        process.kill();
        return "failed its liveness check";
      }
      if (!started && process.age().compareTo(ServerProcess.START_LIMIT) > 0) {
        return "did not become ready";
      }
    }
    return "was stopped";
  }

  private void rotateLog() {
    try {
      new LogRotation(data.logOf(server), LogRotation.USUAL_BYTES).rotateIfDue();
      rotates = true;
    } catch (IOException failure) {
      if (rotates) {
        notices.accept("cannot rotate the log of %s (%s)".formatted(server.name(), failure));
      }
      rotates = false;
    }
  }

  private static boolean opens(CountDownLatch gate, Duration within) throws InterruptedException {
    return gate.await(within.toMillis(), TimeUnit.MILLISECONDS);
  }
}
