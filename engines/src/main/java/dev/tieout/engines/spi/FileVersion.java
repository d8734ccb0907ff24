package dev.tieout.engines.spi;

import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/** Tells one state of some files from the next, on any machine that shares them. */
public final class FileVersion {
  private FileVersion() {}

  public static String of(List<Path> files) {
    StringBuilder states = new StringBuilder();
    for (Path file : files) {
      try {
        BasicFileAttributes state = Files.readAttributes(file, BasicFileAttributes.class);
        states.append(file + " " + state.size() + " " + state.lastModifiedTime() + "\n");
      } catch (IOException expected) {
        // To be absent is a state too. Whoever reads the file reports it.
      }
    }
    return sha256Hex(states.toString());
  }

  /** The same for every path to one file. */
  public static String identity(Path file) {
    try {
      Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
      return String.valueOf(key == null ? file.toRealPath() : key);
    } catch (IOException e) {
      return file.toAbsolutePath().toString();
    }
  }
}
