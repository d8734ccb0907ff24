package dev.tieout.engines.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.access.Failure;
import dev.tieout.core.access.UnclearFile;
import dev.tieout.core.access.UnclearFile.Remedy;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** A CSV file as text. DuckDB reads UTF-8, so a file in another encoding gets a private copy. */
final class CsvText {
  private static final int HEAD_CHARACTERS = 512 * 1024;

  private final Path path;
  private final Charset charset;
  private final @Nullable Path copy;
  private String copiedVersion = "";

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
    CharBuffer buffer = CharBuffer.allocate(HEAD_CHARACTERS);
    try (Reader text = open()) {
      boolean more = true;
      while (more) {
        more = text.read(buffer) > 0;
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
    String head = buffer.flip().toString();
    if (head.lines().limit(1).anyMatch(line -> line.indexOf('\0') >= 0)) {
      throw wrongEncoding();
    }
    return head.startsWith("\uFEFF") ? head.substring(1) : head;
  }

  /** A service lives longer than one version of a file. */
  synchronized void refreshCopy() {
    if (copy == null) {
      return;
    }
    try {
      String version = Files.getLastModifiedTime(path) + " " + Files.size(path);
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
    InputStream bytes = Files.newInputStream(path);
    try {
      return new InputStreamReader(
          isCompressed() ? new GZIPInputStream(bytes) : bytes, charset.newDecoder());
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  private Failure unreadable(IOException error) {
    return error instanceof CharacterCodingException
        ? wrongEncoding()
        : new Failure("cannot read " + path + ": " + error.getMessage());
  }

  private static Path temporaryFile() throws IOException {
    return Files.createTempFile("tieout-", ".csv");
  }
}
