package dev.tieout.localstack;

import java.io.IOException;

/** A program that runs until it is stopped. */
public interface Server {
  /** Names its log and its process id file. */
  String name();

  ProcessBuilder launch() throws IOException;

  /** Whether it works at all. One that stays silent is restarted. */
  boolean isLive();

  /** Whether it can be given work. */
  default boolean isReady() {
    return isLive();
  }

  default void askToStop(Process process) throws InterruptedException {
    process.destroy();
  }
}
