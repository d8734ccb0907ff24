package dev.tieout.dist;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The script at the root of a checkout, beside a stand-in for Maven that notes each build. */
class LauncherTest {
  private static final String MAVEN =
      """
      #!/bin/sh
      echo "$*" | tee -a builds
      sleep 0.3
      [ ! -e broken ] || exit 1
      mkdir -p dist/target/tieout/bin
      printf '#!/bin/sh\\nprintf "[%%s]" "$@"; exit 7' >dist/target/tieout/bin/tieout
      chmod +x dist/target/tieout/bin/tieout
      """;

  @TempDir Path folder;
  private Path checkout;
  private Path source;

  @BeforeEach
  void checkOut() throws IOException {
    checkout = folder.resolve("a checkout");
    source = Files.createDirectories(checkout.resolve("core/src/main")).resolve("A.java");
    Files.writeString(source, "");
    Files.copy(Path.of("../tieout"), checkout.resolve("tieout"), COPY_ATTRIBUTES);
    Files.writeString(checkout.resolve("mvnw"), MAVEN).toFile().setExecutable(true);
    Files.createSymbolicLink(folder.resolve("link"), Path.of("a checkout/tieout"));
  }

  @Test
  void concurrentFirstCallsBuildOnceAndKeepTheBuildOffStandardOutput() throws Exception {
    FutureTask<Outcome> other = new FutureTask<>(() -> launch("run", "two words"));
    new Thread(other).start();

    for (Outcome outcome : List.of(launch("run", "two words"), other.get())) {
      assertThat(outcome.out()).isEqualTo("[run][two words]");
      assertThat(outcome.exitCode()).isEqualTo(7);
    }
    assertThat(builds()).hasSize(1);
  }

  @Test
  void buildsAgainOnlyForChangedSourceOrForTheFirstUp() throws Exception {
    launch("demo");
    assertThat(launch("demo").err()).isEmpty();
    Files.delete(source);
    launch("demo");
    launch("up");
    launch("up");
    launch("demo");

    assertThat(builds())
        .extracting(build -> build.contains("-Dcommand.only"))
        .containsExactly(true, true, false);
  }

  @Test
  void aFailedBuildNeverRunsTheOldProgramAndIsTriedAgain() throws Exception {
    launch("demo");
    Files.writeString(source, "changed");
    Files.createFile(checkout.resolve("broken"));

    Outcome failed = launch("demo");
    Files.delete(checkout.resolve("broken"));

    assertThat(failed.exitCode()).isEqualTo(2);
    assertThat(failed.out()).isEmpty();
    assertThat(launch("demo").out()).isEqualTo("[demo]");
  }

  private Outcome launch(String... arguments) throws Exception {
    ProcessBuilder command = new ProcessBuilder(folder.resolve("link").toString());
    command.command().addAll(List.of(arguments));
    return Outcome.of(command);
  }

  private List<String> builds() throws IOException {
    return Files.readAllLines(checkout.resolve("builds"));
  }
}
