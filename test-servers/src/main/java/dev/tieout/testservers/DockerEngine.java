package dev.tieout.testservers;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Decides whether the tests' servers run in containers. */
final class DockerEngine {
  private static final String SETTING = "TIEOUT_TEST_SERVERS";

  private DockerEngine() {}

  static boolean suppliesServers() {
    List<Path> sockets =
        List.of(
            Path.of("/var/run/docker.sock"),
            Path.of(System.getProperty("user.home"), ".docker/run/docker.sock"),
            Path.of(System.getenv().getOrDefault("XDG_RUNTIME_DIR", "/run"), "docker.sock"));
    return suppliesServers(System.getenv(), sockets, Containers::engineAnswers);
  }

  /** Asking an engine takes seconds, so it is asked only where there is a sign of one. */
  static boolean suppliesServers(
      Map<String, String> environment, List<Path> sockets, BooleanSupplier engineAnswers) {
    return switch (environment.getOrDefault(SETTING, "")) {
      case "local" -> false;
      case "containers" -> true;
      case "" ->
          (!environment.getOrDefault("DOCKER_HOST", "").isEmpty()
                  || sockets.stream().anyMatch(Files::exists))
              && engineAnswers.getAsBoolean();
      default -> throw new IllegalArgumentException(SETTING + " takes local or containers");
    };
  }
}
