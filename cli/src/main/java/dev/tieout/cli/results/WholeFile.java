package dev.tieout.cli.results;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.function.IOConsumer;

/** Writes a file so that it is whole or as it was. A new one is its owner's alone. */
public final class WholeFile {

  private WholeFile() {}

  public static void write(Path file, IOConsumer<Path> content) throws IOException {
    boolean exists = Files.exists(file);
    if (exists && !canReplace(file)) {
      content.accept(file);
      return;
    }
    Path target = exists ? file.toRealPath() : file.toAbsolutePath();
    Path draft = Files.createTempFile(target.getParent(), ".tieout-", ".draft");
    try {
      content.accept(draft);
      try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        written.force(false);
      }
      if (exists) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Not a pipe or a stream such as /dev/stdout, nor a file in a folder that takes no other. */
  private static boolean canReplace(Path file) throws IOException {
    boolean stream = file.toAbsolutePath().toString().matches("/dev/(std\\w+|fd/.*)|/proc/.*");
    return !stream && Files.isRegularFile(file) && Files.isWritable(file.toRealPath().getParent());
  }
}
