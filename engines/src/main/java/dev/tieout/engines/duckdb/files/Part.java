package dev.tieout.engines.duckdb.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.failure.Failure;
import dev.tieout.engines.duckdb.cells.TextFormat;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * One file of a table.
 *
 * @param partition the columns that its folders or its table's log give it, as text
 */
record Part(Path file, Map<String, @Nullable String> partition, FileKind kind, Codec codec) {
  private static final int FIRST_BYTES = 64;

  /** Looks at the file's first bytes. */
  static Part of(Path file, Map<String, @Nullable String> partition) {
    byte[] start = new Part(file, partition, FileKind.CSV, Codec.NONE).start();
    // Some writers name a Parquet file after the codec inside it.
    boolean bare = start.length == 0 || new String(start, ISO_8859_1).startsWith("PAR1");
    Codec codec = bare ? Codec.NONE : Codec.of(file, start);
    if (codec != Codec.NONE) {
      start = new Part(file, partition, FileKind.CSV, codec).start();
    } else if (start.length == 0 && file.toString().matches("(?is).*" + Codec.ENDING)) {
      throw new Failure(
          "cannot read " + file + ": the archive is cut short or damaged: it has no bytes");
    }
    return new Part(file, partition, FileKind.of(file, start), codec);
  }

  /** Reads its bytes, unpacked. */
  <T> T read(IOFunction<InputStream, T> reader) {
    try (InputStream bytes = codec.open(file)) {
      return reader.apply(bytes);
    } catch (IOException e) {
      throw unreadable(e);
    } catch (UncheckedIOException e) {
      throw unreadable(requireNonNull(e.getCause()));
    }
  }

  /** Reads its text, without a byte order mark. */
  <T> T readText(Charset charset, IOFunction<Reader, T> reader) {
    return read(
        bytes -> {
          try {
            Reader text = new BufferedReader(new InputStreamReader(bytes, charset.newDecoder()));
            text.mark(1);
            if (text.read() != '\uFEFF') {
              text.reset();
            }
            return reader.apply(text);
          } catch (CharacterCodingException e) {
            throw TextFormat.wrongEncoding(file, charset);
          } catch (UncheckedIOException e) {
            throw e.getCause() instanceof CharacterCodingException
                ? TextFormat.wrongEncoding(file, charset)
                : e;
          }
        });
  }

  private byte[] start() {
    return read(bytes -> bytes.readNBytes(FIRST_BYTES));
  }

  private Failure unreadable(IOException error) {
    if (codec == Codec.NONE || error instanceof FileSystemException) {
      return FileListing.unreadable(file, error);
    }
    return new Failure(
        "cannot read %s: the %s archive is cut short or damaged: %s"
            .formatted(
                file, codec.label(), requireNonNullElse(error.getMessage(), "it ends too early")));
  }
}
