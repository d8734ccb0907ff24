package dev.tieout.localstack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Finds this machine's programs and runs the short-lived ones. */
public final class Programs {
  private Programs() {}

  /** Every executable of that name on the PATH, then in the further folders. */
  public static List<Path> find(String name, List<Path> furtherFolders) {
    String path = System.getenv().getOrDefault("PATH", "");
    return Stream.concat(
            Arrays.stream(path.split(File.pathSeparator)).map(Path::of), furtherFolders.stream())
        .map(folder -> folder.resolve(name).toAbsolutePath())
        .filter(Files::isExecutable)
        .toList();
  }

  /** Runs a command to its end and returns what it printed; a failure carries that text. */
  public static String run(List<String> command) throws IOException, InterruptedException {
    Process process = builder(command).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    if (process.waitFor() != 0) {
      throw new StackException(String.join(" ", command) + " failed: " + output);
    }
    return output;
  }

  static boolean succeeds(List<String> command) throws InterruptedException {
    try {
      run(command);
      return true;
    } catch (IOException | StackException failure) {
      return false;
    }
  }

  /** Starts in the root folder, since the current one may be closed to another account. */
  static ProcessBuilder builder(List<String> command) {
    return new ProcessBuilder(command).directory(new File("/")).redirectErrorStream(true);
  }
}
