package dev.tieout.testservers;

import static dev.tieout.testservers.DockerEngine.suppliesServers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DockerEngineTest {
  private static final BooleanSupplier NEVER_ASKED = () -> fail("the engine was asked");

  @TempDir Path folder;

  @Test
  void withNoSignOfAnEngineNoneIsAsked() {
    assertThat(suppliesServers(Map.of(), List.of(folder.resolve("absent")), NEVER_ASKED)).isFalse();
  }

  @Test
  void aSignCountsOnlyIfTheEngineAnswers() throws IOException {
    List<Path> sockets = List.of(Files.createFile(folder.resolve("socket")));

    assertThat(suppliesServers(Map.of(), sockets, () -> true)).isTrue();
    assertThat(suppliesServers(Map.of(), sockets, () -> false)).isFalse();
    assertThat(suppliesServers(Map.of("DOCKER_HOST", "set"), List.of(), () -> true)).isTrue();
  }

  @Test
  void theSettingDecidesAlone() {
    assertThat(chosenBy("local")).isFalse();
    assertThat(chosenBy("containers")).isTrue();
    assertThatThrownBy(() -> chosenBy("docker")).hasMessageContaining("local or containers");
  }

  private boolean chosenBy(String setting) {
    return suppliesServers(Map.of("TIEOUT_TEST_SERVERS", setting), List.of(folder), NEVER_ASKED);
  }
}
