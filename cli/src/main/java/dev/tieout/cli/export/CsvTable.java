package dev.tieout.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.export.AuditColumn;
import dev.tieout.core.export.AuditRow;
import dev.tieout.core.export.AuditTable;
import dev.tieout.core.ledger.Head;
import dev.tieout.report.CsvCell;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An audit table in one CSV file. Rows go to a copy, which takes the file's place when whole. */
public final class CsvTable implements AuditTable {
  private static final List<AuditColumn> COLUMNS = List.of(AuditColumn.values());
  private static final String HEADER =
      COLUMNS.stream().map(AuditColumn::label).collect(Collectors.joining(","));

  /** The last three cells of a row, which are never quoted. */
  private static final Pattern PLACE =
      Pattern.compile(",([0-9a-f]{64}),(\\d{1,18}),([0-9a-f]{64})$");

  private final Path file;
  private final Path draft;
  private final FileChannel lock;
  private final StringBuilder line = new StringBuilder();
  private @Nullable Writer out;

  public CsvTable(Path file) throws IOException {
    this.file = Files.exists(file) ? file.toRealPath() : file;
    draft = this.file.resolveSibling("." + this.file.getFileName() + ".draft");
    lock =
        FileChannel.open(
            this.file.resolveSibling("." + this.file.getFileName() + ".lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE);
    lock.lock();
  }

  @Override
  public Head lastOf(String ledger) throws IOException {
    if (isNew()) {
      return Head.EMPTY;
    }
    // Only ASCII is looked at, so any bytes may stand between.
    try (BufferedReader lines = Files.newBufferedReader(file, StandardCharsets.ISO_8859_1)) {
      if (!HEADER.equals(lines.readLine())) {
        throw new IOException(
            file + " is not an export of tieout, or was saved again; name a new file");
      }
      Head last = Head.EMPTY;
      boolean inQuotes = false;
      for (String text = lines.readLine(); text != null; text = lines.readLine()) {
        inQuotes ^= text.chars().filter(character -> character == '"').count() % 2 == 1;
        Matcher place = PLACE.matcher(text);
        if (inQuotes) {
          continue;
        }
        if (!place.find()) {
          throw new IOException(file + " was edited or cut short; name a new file");
        }
        if (place.group(1).equals(ledger)) {
          last = new Head(Long.parseLong(place.group(2)), place.group(3));
        }
      }
      return last;
    }
  }

  @Override
  public void add(Iterator<AuditRow> rows) throws IOException {
    if (out == null) {
      if (isNew()) {
        Files.writeString(draft, HEADER + "\r\n");
      } else {
        Files.copy(
            file, draft, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
      }
      out =
          new BufferedWriter(
              new OutputStreamWriter(
                  Files.newOutputStream(draft, StandardOpenOption.APPEND), UTF_8));
    }
    while (rows.hasNext()) {
      AuditRow row = rows.next();
      line.setLength(0);
      for (AuditColumn column : COLUMNS) {
        CsvCell.append(line.append(','), Objects.toString(row.get(column), null));
      }
      out.append(line, 1, line.length()).append("\r\n");
    }
  }

  @Override
  public void commit() throws IOException {
    if (out != null) {
      out.close();
      try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        written.force(false);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      if (out != null) {
        out.close();
      }
      Files.deleteIfExists(draft);
    }
  }

  private boolean isNew() throws IOException {
    return Files.notExists(file) || Files.size(file) == 0;
  }
}
