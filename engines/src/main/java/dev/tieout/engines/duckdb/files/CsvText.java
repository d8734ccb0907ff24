package dev.tieout.engines.duckdb.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.failure.UnclearFile;
import dev.tieout.engines.duckdb.cells.TextFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyReader;
import org.apache.commons.lang3.StringUtils;

/** The text of one CSV file. DuckDB reads it only in UTF-8, and with one kind of line end. */
record CsvText(Part part, Charset charset) {
  /** DuckDB's. */
  static final int LONGEST_LINE = 2_000_000;

  static final int HEAD_CHARACTERS = 512 * 1024;
  private static final int BUFFER_BYTES = 64 * 1024;

  /** How the lines of a file end. */
  enum LineEnd {
    LF,
    CRLF,
    /** In a bare carriage return, or in more than one way, or some line holds only spaces. */
    UNTIDY
  }

  /** Finds where rows and cells end, and leaves it to DuckDB to refuse what is malformed. */
  static CSVParser parser(Reader text, String delimiter) throws IOException {
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(delimiter)
        .setIgnoreSurroundingSpaces(true)
        .setTrailingData(true)
        .setLenientEof(true)
        .get()
        .parse(text);
  }

  String head() {
    String head =
        part.readText(
            charset,
            text -> {
              StringWriter start = new StringWriter();
              IOUtils.copyLarge(text, start, 0, HEAD_CHARACTERS);
              return start.toString();
            });
    if (head.lines().limit(1).anyMatch(line -> line.indexOf('\0') >= 0)) {
      throw TextFormat.wrongEncoding(part.file(), charset);
    }
    return head;
  }

  /** Reads on to the end, as DuckDB would read an archive that is damaged as far as it gets. */
  LineEnd lineEnd() {
    return charset.equals(UTF_8) ? part.read(CsvText::lineEndIn) : LineEnd.UNTIDY;
  }

  private static LineEnd lineEndIn(InputStream bytes) throws IOException {
    long returns = 0;
    long feeds = 0;
    long pairs = 0;
    boolean blank = true;
    byte previous = '\n';
    byte[] buffer = new byte[BUFFER_BYTES];
    for (int length = bytes.read(buffer); length >= 0; length = bytes.read(buffer)) {
      for (int i = 0; i < length; i++) {
        byte next = buffer[i];
        if (next == '\n' || next == '\r') {
          if (blank && isSpace(previous)) {
            return LineEnd.UNTIDY;
          }
          returns += next == '\r' ? 1 : 0;
          feeds += next == '\n' ? 1 : 0;
          pairs += next == '\n' && previous == '\r' ? 1 : 0;
          blank = true;
        } else {
          blank &= isSpace(next);
        }
        previous = next;
      }
    }
    if (blank && isSpace(previous)) {
      return LineEnd.UNTIDY;
    }
    return returns == 0
        ? LineEnd.LF
        : returns == pairs && feeds == pairs ? LineEnd.CRLF : LineEnd.UNTIDY;
  }

  private static boolean isSpace(byte character) {
    return character == ' ' || character == '\t';
  }

  /** Writes each row as it stands, and a line feed. A line of only spaces becomes an empty one. */
  void tidy(String delimiter, Writer out) {
    part.readText(
        charset,
        text -> {
          Unwritten seen = new Unwritten(text);
          CSVRecord last = null;
          for (CSVRecord row : parser(seen, delimiter)) {
            if (last != null) {
              write(last, seen.take(row.getCharacterPosition() - last.getCharacterPosition()), out);
            }
            last = row;
          }
          if (last != null) {
            write(last, seen.take(Long.MAX_VALUE), out);
          }
          return out;
        });
  }

  private static void write(CSVRecord row, String text, Writer out) throws IOException {
    out.append(row.size() == 1 && text.isBlank() ? "" : StringUtils.chomp(text)).append('\n');
  }

  /** Keeps what the parser has read, which gives a row's cells but not its quotes. */
  private final class Unwritten extends ProxyReader {
    private final StringBuilder kept = new StringBuilder();
    private int taken;

    Unwritten(Reader text) {
      super(text);
    }

    @Override
    public int read(char[] buffer, int offset, int most) throws IOException {
      int length = super.read(buffer, offset, most);
      kept.delete(0, taken).append(buffer, offset, Math.max(0, length));
      taken = 0;
      if (kept.length() > 3 * LONGEST_LINE) {
        throw new UnclearFile(
            part.file()
                + ": a line is longer than the limit of 2 MB, or has a quote that does not pair up",
            List.of());
      }
      return length;
    }

    String take(long length) {
      int start = taken;
      taken += (int) Math.min(length, kept.length() - start);
      return kept.substring(start, taken);
    }
  }
}
