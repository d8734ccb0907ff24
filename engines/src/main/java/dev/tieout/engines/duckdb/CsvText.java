package dev.tieout.engines.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.failure.UnclearFile;
import dev.tieout.core.failure.UnclearFile.Remedy;
import dev.tieout.engines.spi.FileVersion;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A CSV file as text. DuckDB reads UTF-8, so a file in another encoding gets a private copy. */
final class CsvText {
  private static final int HEAD_CHARACTERS = 512 * 1024;

  private final Path path;
  private final Charset charset;
  private final @Nullable Path copy;
  private String copiedVersion = "";
  private String checkedVersion = "";

  CsvText(Path path, String encoding) {
    this.path = path;
    try {
      charset = Charset.forName(encoding.strip().replaceFirst("(?i)^latin-1$", "latin1"));
      copy = charset.equals(UTF_8) ? null : temporaryFile();
    } catch (IllegalArgumentException e) {
      throw new Failure(encoding + " is no known encoding, such as windows-1252 or utf-16");
    } catch (IOException e) {
      throw unreadable(e);
    }
    if (copy != null) {
      copy.toFile().deleteOnExit();
    }
  }

  @Nullable Path copy() {
    return copy;
  }

  boolean isCompressed() {
    return path.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  /** The start of the text, without its byte order mark. */
  String head() {
    char[] buffer = new char[HEAD_CHARACTERS];
    String head;
    try (Reader text = open()) {
      head = new String(buffer, 0, IOUtils.read(text, buffer));
    } catch (IOException e) {
      throw unreadable(e);
    }
    if (head.lines().limit(1).anyMatch(line -> line.indexOf('\0') >= 0)) {
      throw wrongEncoding();
    }
    return head.startsWith("\uFEFF") ? head.substring(1) : head;
  }

  /** DuckDB reads a compressed file that was cut short, or is damaged, as far as it gets. */
  synchronized void checkArchive() {
    String version = FileVersion.of(List.of(path));
    if (isCompressed() && !version.equals(checkedVersion)) {
      try (InputStream bytes = bytes()) {
        bytes.transferTo(OutputStream.nullOutputStream());
      } catch (IOException e) {
        throw unreadable(e);
      }
      checkedVersion = version;
    }
  }

  /** A service lives longer than one version of a file. */
  synchronized void refreshCopy() {
    if (copy == null) {
      return;
    }
    try {
      String version = FileVersion.of(List.of(path));
      if (!version.equals(copiedVersion)) {
        Path fresh = temporaryFile();
        try {
          try (Reader text = open();
              Writer out = Files.newBufferedWriter(fresh)) {
            text.transferTo(out);
          }
          Files.move(fresh, copy, StandardCopyOption.ATOMIC_MOVE);
        } finally {
          Files.deleteIfExists(fresh);
        }
        copiedVersion = version;
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  UnclearFile wrongEncoding() {
    return new UnclearFile(
        path + " is not text in the encoding " + charset.name(),
        List.of(
                new Remedy("If Excel saved it as CSV in the West", "encoding", "windows-1252"),
                new Remedy("If it was saved as Unicode text", "encoding", "utf-16"))
            .stream()
            .filter(remedy -> !remedy.value().equalsIgnoreCase(charset.name()))
            .toList());
  }

  private Reader open() throws IOException {
    return new InputStreamReader(bytes(), charset.newDecoder());
  }

  /** Java's own reader takes damage after a whole member of the archive for its end. */
  private InputStream bytes() throws IOException {
    InputStream bytes = Files.newInputStream(path);
    try {
      return isCompressed()
          ? GzipCompressorInputStream.builder()
              .setInputStream(new BufferedInputStream(bytes))
              .setDecompressConcatenated(true)
              .get()
          : bytes;
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  private Failure unreadable(IOException error) {
    if (error instanceof CharacterCodingException) {
      return wrongEncoding();
    }
    boolean damaged = isCompressed() && !(error instanceof FileSystemException);
    String cause = requireNonNullElse(error.getMessage(), "it ends too early");
    return new Failure(
        "cannot read "
            + path
            + ": "
            + (damaged ? "the gzip archive is cut short or damaged: " : "")
            + cause);
  }

  private static Path temporaryFile() throws IOException {
    return Files.createTempFile("tieout-", ".csv");
  }
}
