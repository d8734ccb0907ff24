package dev.tieout.localstack;

import java.nio.file.Path;

/**
 * What to run.
 *
 * @param home the folder that tieout is installed in
 * @param connections the operator's file, which only the planner and the workers are given
 * @param port the gateway's
 */
public record StackSettings(Path home, Path connections, int port, int workers) {
  public String gatewayUrl() {
    return Loopback.url(port);
  }
}
