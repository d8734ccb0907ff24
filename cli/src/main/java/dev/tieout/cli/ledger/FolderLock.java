package dev.tieout.cli.ledger;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Keeps other threads and processes out. The system frees the lock if its holder is killed. */
final class FolderLock {
  /** Work to do while the lock is held. */
  interface Work<T> {
    T run() throws IOException;
  }

  private FolderLock() {}

  // File locks belong to the whole process, so its threads need a lock of their own.
  static synchronized <T> T holding(LedgerAccess access, Path lockFile, Work<T> work)
      throws IOException {
    try (FileChannel channel = access.open(lockFile, CREATE, WRITE)) {
      channel.lock();
      return work.run();
    }
  }
}
