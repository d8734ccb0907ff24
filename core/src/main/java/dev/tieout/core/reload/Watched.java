package dev.tieout.core.reload;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/** Settings that follow their files. While those are broken, the last good ones stay in force. */
public final class Watched<T> implements AutoCloseable {
  private static final long LOOK_MILLIS = 500;

  private final List<Path> files;
  private final Supplier<T> reader;
  private final Consumer<String> complaints;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          BasicThreadFactory.builder().namingPattern("tieout-settings").daemon(true).build());
  private Consumer<T> listener = settings -> {};
  private List<String> read;
  private List<String> seen;
  private volatile T current;

  /**
   * Reads them, or throws what the reader does.
   *
   * @param reader says what is wrong in the message of an unchecked exception, with no secret
   */
  public Watched(List<Path> files, Supplier<T> reader, Consumer<String> complaints) {
    this.files = files;
    this.reader = reader;
    this.complaints = complaints;
    read = digests(files);
    seen = read;
    current = reader.get();
  }

  /** From now on each change takes effect, and the listener is told. */
  @SuppressWarnings("FutureReturnValueIgnored") // The looks end with their executor.
  public synchronized Watched<T> follow(Consumer<T> changes) {
    listener = changes;
    timer.scheduleWithFixedDelay(this::look, LOOK_MILLIS, LOOK_MILLIS, TimeUnit.MILLISECONDS);
    return this;
  }

  public T get() {
    return current;
  }

  /** A change counts at the second look that sees it, since a file may be half written. */
  public synchronized void look() {
    List<String> before = seen;
    seen = digests(files);
    if (!seen.equals(before) || seen.equals(read)) {
      return;
    }
    read = seen;
    try {
      current = reader.get();
      listener.accept(current);
    } catch (RuntimeException e) {
      String names = files.stream().map(Path::toString).collect(joining(" or "));
      complaints.accept(
          "the change to "
              + names
              + " is refused, and the earlier settings stay in force: "
              + e.getMessage());
    }
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }

  private static List<String> digests(List<Path> files) {
    return files.stream().map(Watched::digest).toList();
  }

  private static String digest(Path file) {
    // A pipe could be read only once.
    if (!Files.isRegularFile(file)) {
      return "";
    }
    try (InputStream content = Files.newInputStream(file)) {
      return sha256Hex(content);
    } catch (IOException unreadable) {
      return "";
    }
  }
}
