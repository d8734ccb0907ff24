package dev.tieout.cli.results;

import dev.tieout.cli.run.ErrorText;
import dev.tieout.cli.terminal.CommandRefused;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the files that a command will write before it spends a night on their content. */
public final class OutputFiles {
  private final List<Path> spokenFor = new ArrayList<>();

  /** Names a file or folder that no output may replace or enter. */
  public OutputFiles protect(@Nullable Path input) {
    if (input != null) {
      spokenFor.add(resolved(input));
    }
    return this;
  }

  /** Refuses the file unless it can be written. Changes nothing. */
  public void check(String flag, Path file) {
    String obstacle = obstacle(file);
    if (obstacle != null) {
      throw new CommandRefused(flag + ": cannot write " + file + ": " + obstacle);
    }
    protect(file);
  }

  private @Nullable String obstacle(Path file) {
    Path resolved = resolved(file);
    if (spokenFor.stream().anyMatch(resolved::startsWith)) {
      return "this command already reads or writes it";
    }
    if (Files.isDirectory(file)) {
      return "it is a folder";
    }
    if (Files.exists(file)) {
      return Files.isWritable(file) ? null : "permission denied";
    }
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || !Files.isDirectory(folder)) {
      return "its folder does not exist";
    }
    try {
      Files.delete(Files.createFile(file));
      return null;
    } catch (IOException e) {
      return ErrorText.describe(e).replace(file + ": ", "");
    }
  }

  private static Path resolved(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException notThereYet) {
      return file.toAbsolutePath().normalize();
    }
  }
}
