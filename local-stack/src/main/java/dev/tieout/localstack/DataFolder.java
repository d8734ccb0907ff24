package dev.tieout.localstack;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Everything that one stack keeps on disk. Only one stack at a time can hold it. */
public record DataFolder(Path root, FileChannel lock) implements AutoCloseable {

  public static DataFolder hold(Path folder) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new StackException(folder + " is not a folder");
    }
    Path root = Files.createDirectories(folder.toAbsolutePath()).toRealPath();
    FileChannel lock = FileChannel.open(root.resolve("lock"), CREATE, WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      throw new StackException(
          "another `tieout up` is using " + root + ". Stop it, or choose another with --data.");
    }
    DataFolder data = new DataFolder(root, lock);
    PrivateFiles.folder(data.logs());
    Files.createDirectories(data.pids());
    data.killLeftovers();
    return data;
  }

  public Path resolve(String name) {
    return root.resolve(name);
  }

  public Path tokenFile() {
    return root.resolve("token");
  }

  public Path logs() {
    return root.resolve("logs");
  }

  Path logOf(Server server) {
    return logs().resolve(server.name() + ".log");
  }

  Path pidFileOf(Server server) {
    return pids().resolve(server.name() + ".pid");
  }

  private Path pids() {
    return root.resolve("pids");
  }

  /** A supervisor that was killed leaves its servers running, on this folder's files. */
  private void killLeftovers() throws IOException {
    try (DirectoryStream<Path> pidFiles = Files.newDirectoryStream(pids(), "*.pid")) {
      for (Path pidFile : pidFiles) {
        processIn(pidFile)
            .filter(this::worksHere)
            .filter(ProcessHandle::destroyForcibly)
            .ifPresent(DataFolder::awaitExit);
        Files.delete(pidFile);
      }
    }
  }

  private static void awaitExit(ProcessHandle process) {
    process.onExit().completeOnTimeout(process, 5, TimeUnit.SECONDS).join();
  }

  private static Optional<ProcessHandle> processIn(Path pidFile) throws IOException {
    String pid = Files.readString(pidFile).strip();
    return pid.matches("\\d{1,9}") ? ProcessHandle.of(Long.parseLong(pid)) : Optional.empty();
  }

  /** Process ids are reused, but each of our servers names this folder on its command line. */
  private boolean worksHere(ProcessHandle process) {
    return process.info().commandLine().orElse("").contains(root + "/");
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
