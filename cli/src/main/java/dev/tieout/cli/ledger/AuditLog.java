package dev.tieout.cli.ledger;

import com.fasterxml.jackson.core.JacksonException;
import dev.tieout.core.json.Json;
import dev.tieout.core.verdict.RunReport;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a report that {@code --audit-log} or {@code -o json} wrote. */
public final class AuditLog {
  private record Format(int format) {}

  private AuditLog() {}

  public static RunReport read(Path file) throws IOException {
    String foreign =
        file + " is not a whole audit log of tieout; pass a file from --audit-log, or a run id";
    if (Files.isDirectory(file)) {
      throw new IOException(file + " is a folder, not an audit log");
    }
    RunReport report;
    try {
      // The format alone first, as a later one may not bind at all.
      Format stated = read(file, Format.class);
      if (stated != null && stated.format() > RunReport.FORMAT) {
        throw new IOException(
            file
                + " was written by a later tieout, in format "
                + stated.format()
                + "; use that version, or pass a log or run id of this one");
      }
      report = read(file, RunReport.class);
    } catch (JacksonException e) {
      throw new IOException(foreign, e);
    }
    if (report == null
        || report.format() < 1
        || report.runId() == null
        || report.status() == null
        || report.reconciliations() == null) {
      throw new IOException(foreign);
    }
    return report;
  }

  private static <T> T read(Path file, Class<T> type) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Json.MAPPER.readValue(in, type);
    }
  }
}
