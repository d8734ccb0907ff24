package dev.tieout.localstack;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;

/**
 * How another process asks a running stack for workers: by files that only the stack's owner can
 * reach. A socket would need a port, or a path shorter than a data folder's may be.
 *
 * <p>A request holds a number, or nothing to leave it as it is. The stack writes an answer beside
 * it, which is the number of workers or else an error, and then deletes the request.
 */
public final class WorkerRequests implements AutoCloseable {
  private static final String FOLDER = "requests";
  private static final String REQUEST = ".request";
  private static final String NUMBER = "[1-9]\\d?";
  private static final long POLL_MILLIS = 100;

  /** Not the data folder's own lock, since trying that one could turn away a stack that starts. */
  private static final String LOCK = "lock";

  private final Path folder;
  private final FileChannel lock;

  /** From now on requests are accepted, and wait for {@link #serve}. */
  public WorkerRequests(DataFolder data) throws IOException {
    folder = PrivateFiles.folder(data.resolve(FOLDER));
    PathUtils.cleanDirectory(folder);
    lock = FileChannel.open(folder.resolve(LOCK), CREATE, WRITE);
    lock.lock();
  }

  /** Has the stack in that folder run so many workers, if a number is given. Says how many run. */
  public static int ask(Path dataFolder, OptionalInt count)
      throws IOException, InterruptedException {
    Path folder = dataFolder.resolve(FOLDER);
    if (!Files.isDirectory(folder) || !isServed(folder)) {
      throw new StackException(
          "no `tieout up` is running in %s. Start one, or name its folder with --data."
              .formatted(dataFolder.toAbsolutePath()));
    }
    Path request = folder.resolve(UUID.randomUUID() + REQUEST);
    try {
      PrivateFiles.write(request, count.isPresent() ? Integer.toString(count.getAsInt()) : "");
      while (Files.exists(request) && isServed(folder)) {
        Thread.sleep(POLL_MILLIS);
      }
      String answer = Files.readString(answerTo(request));
      if (!answer.matches(NUMBER)) {
        throw new StackException(answer);
      }
      return Integer.parseInt(answer);
    } catch (NoSuchFileException unanswered) {
      throw new StackException("`tieout up` stopped or failed before it answered", unanswered);
    } finally {
      Files.deleteIfExists(request);
      Files.deleteIfExists(answerTo(request));
    }
  }

  /** Answers one request at a time, for as long as the stack runs. */
  public void serve(LocalStack stack, Consumer<String> notices) throws InterruptedException {
    while (true) {
      File[] requests = folder.toFile().listFiles((parent, name) -> name.endsWith(REQUEST));
      if (requests == null || requests.length == 0) {
        Thread.sleep(POLL_MILLIS);
        continue;
      }
      Path request = requests[0].toPath();
      try {
        try {
          PrivateFiles.write(answerTo(request), carryOut(Files.readString(request), stack));
        } finally {
          Files.deleteIfExists(request);
        }
      } catch (IOException failure) {
        // That is no reason to end the runs in progress.
        notices.accept("could not answer `tieout workers` (" + failure + ")");
        Thread.sleep(POLL_MILLIS);
      }
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  private static String carryOut(String request, LocalStack stack) throws InterruptedException {
    if (request.matches(NUMBER) && Integer.parseInt(request) <= StackSettings.MOST_WORKERS) {
      try {
        stack.setWorkers(Integer.parseInt(request));
      } catch (StackException failure) {
        return "the number of workers stays %s, since %s"
            .formatted(stack.workers(), failure.getMessage());
      }
    } else if (!request.isEmpty()) {
      return "`tieout up` did not understand the request";
    }
    return Integer.toString(stack.workers());
  }

  private static boolean isServed(Path folder) throws IOException {
    try (FileChannel probe = FileChannel.open(folder.resolve(LOCK), READ)) {
      return probe.tryLock(0, Long.MAX_VALUE, true) == null;
    } catch (NoSuchFileException never) {
      return false;
    }
  }

  private static Path answerTo(Path request) {
    return request.resolveSibling(request.getFileName() + ".answer");
  }
}
