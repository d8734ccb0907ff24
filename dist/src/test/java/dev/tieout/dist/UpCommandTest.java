package dev.tieout.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.localstack.Loopback;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedStack.Resolver.class)
class UpCommandTest {
  @TempDir Path folder;

  @Test
  void aSecondStackOnTheSameFolderIsTurnedAwayAndHarmsNothing(SharedStack stack) throws Exception {
    ProcessHandle gateway = stack.process("gateway");

    Outcome second = up("--data", stack.data, Loopback.freePort());

    assertThat(second.exitCode()).isEqualTo(2);
    assertThat(second.err()).contains("another `tieout up` is using").hasLineCount(1);
    assertThat(gateway.isAlive()).isTrue();
  }

  @Test
  void aBusyPortIsNamed(SharedStack stack) throws Exception {
    Outcome second = up("--data", folder.resolve("data"), stack.port);

    assertThat(second.exitCode()).isEqualTo(2);
    assertThat(second.err()).contains("port " + stack.port + " is in use").hasLineCount(1);
  }

  @Test
  void aDatabaseInMemoryIsRefusedBeforeAnythingStarts() throws Exception {
    Path file = folder.resolve("memory.yaml");
    Files.writeString(file, "connections: {scratch: {duckdb: {database: ':memory:'}}}");

    Outcome refused = up("--connections", file, Loopback.freePort());

    assertThat(refused.exitCode()).isEqualTo(3);
    assertThat(refused.err()).contains("scratch", ":memory:");
  }

  @Test
  void aWorkerThatDoesNotStartIsReportedAndTheStackGoesOn(SharedStack stack) throws Exception {
    // A file in the place of its temporary folder fails the start at once.
    Path obstacle = stack.data.resolve("scratch/worker-4");
    Files.createFile(obstacle);

    Outcome failed = Outcome.of(Installed.tieout(folder, "workers", 4, "--data", stack.data));

    assertThat(failed.exitCode()).isEqualTo(2);
    assertThat(failed.err()).contains("stays 2", "worker-4 did not start");
    assertThat(stack.data.resolve("pids/worker-3.pid")).doesNotExist();
    assertThat(stack.process("worker-2").isAlive()).isTrue();
  }

  @Test
  void secretsAreReadableByTheirOwnerAlone(SharedStack stack) throws Exception {
    for (String secret : List.of("token", "postgres/password", "kafka/client.properties")) {
      assertThat(Files.getPosixFilePermissions(stack.data.resolve(secret)))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
    assertThat(stack.output()).doesNotContain(stack.api.token());
  }

  private Outcome up(String flag, Path value, int port) throws Exception {
    return Outcome.of(Installed.tieout(folder, "up", flag, value, "--port", port));
  }
}
