package dev.tieout.engines.duckdb.files;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.json.Labelled;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdUtils;

/** What a whole file is compressed with, under DuckDB's name for it. */
enum Codec implements Labelled {
  NONE,
  GZIP,
  ZSTD;

  /** The end of a compressed file's name. */
  static final String ENDING =
      "\\.(gz|gzip|zst|zstd|bz2|xz|lz4|lzo|lzma|snappy|sz|br|deflate|zip|7z|z)";

  private static final Pattern NAMED = Pattern.compile("(?is).*" + ENDING);
  private static final String EMPTY_ZSTD_FRAME = "28b52ffd2000010000";
  private static final int BUFFER_BYTES = 64 * 1024;

  /** By its first bytes, or else by its name. */
  static Codec of(Path file, byte[] start) {
    Matcher named = NAMED.matcher(file.toString());
    String ending = named.matches() ? named.group(1).toLowerCase(Locale.ROOT) : "";
    if (GzipCompressorInputStream.matches(start, start.length)) {
      return GZIP;
    }
    if (ZstdUtils.matches(start, start.length)) {
      return ZSTD;
    }
    return switch (ending) {
      case "" -> NONE;
      case "gz", "gzip" -> GZIP;
      case "zst", "zstd" -> ZSTD;
      default ->
          throw new Failure(
              file
                  + " is compressed as "
                  + ending
                  + ", and tieout reads only gzip and zstd; unpack it first");
    };
  }

  /** Java's own reader of gzip takes damage after a whole member of the archive for its end. */
  InputStream open(Path file) throws IOException {
    InputStream bytes = new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES);
    try {
      return switch (this) {
        case NONE -> bytes;
        case GZIP ->
            GzipCompressorInputStream.builder()
                .setInputStream(bytes)
                .setDecompressConcatenated(true)
                .get();
        // Its reader misses a cut in a frame that it met together with the end of the last one.
        case ZSTD ->
            new ZstdCompressorInputStream(
                new SequenceInputStream(
                    bytes, new ByteArrayInputStream(HexFormat.of().parseHex(EMPTY_ZSTD_FRAME))));
      };
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }
}
