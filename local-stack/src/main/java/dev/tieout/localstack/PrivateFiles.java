package dev.tieout.localstack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.apache.commons.io.file.PathUtils;

/** Files and folders that only their owner may read. */
final class PrivateFiles {
  private static final int SECRET_BYTES = 24;
  private static final SecureRandom RANDOM = new SecureRandom();

  private PrivateFiles() {}

  static String newSecret() {
    byte[] secret = new byte[SECRET_BYTES];
    RANDOM.nextBytes(secret);
    return HexFormat.of().formatHex(secret);
  }

  /** The secret kept in the file, which is made on first use. */
  static String secret(Path file) throws IOException {
    if (!Files.exists(file) || Files.readString(file).isBlank()) {
      write(file, newSecret() + "\n");
    }
    return Files.readString(file).strip();
  }

  /** Replaces the file in one step, so that a reader never sees half of it. */
  static void write(Path file, String text) throws IOException {
    Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".", ".draft");
    Files.writeString(draft, text);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  static Path folder(Path folder) throws IOException {
    Files.createDirectories(folder);
    return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
  }

  /** An empty folder in which to prepare {@code target}, so that half a job never counts. */
  static Path draftOf(Path target) throws IOException {
    Path draft = target.resolveSibling(target.getFileName() + ".draft");
    if (Files.exists(draft)) {
      PathUtils.deleteDirectory(draft);
    }
    return folder(draft);
  }
}
