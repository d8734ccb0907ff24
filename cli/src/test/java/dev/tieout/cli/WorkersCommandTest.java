package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.localstack.DataFolder;
import dev.tieout.localstack.WorkerRequests;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What `tieout workers` does with no stack. The end-to-end tests have the rest. */
class WorkersCommandTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"0", "33", "-1", "many"})
  void refusesABadNumber(String count) {
    assertThat(new Session(folder).tieout("workers", count).exits(3).err()).contains(count);
  }

  @Test
  void saysThatNoStackRunsWhetherOrNotOneEverDid() throws IOException {
    assertThatNoStackRuns();
    assertThat(folder).isEmptyDirectory();

    try (DataFolder data = DataFolder.hold(folder)) {
      new WorkerRequests(data).close();
    }
    assertThatNoStackRuns();
  }

  private void assertThatNoStackRuns() {
    assertThat(new Session(folder).tieout("workers", "2", "--data", "" + folder).exits(2).err())
        .contains("no `tieout up` is running in " + folder)
        .hasLineCount(1);
  }
}
