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
  private AuditLog() {}

  public static RunReport read(Path file) throws IOException {
    String foreign = file + " is not a whole audit log of tieout";
    if (Files.isDirectory(file)) {
      throw new IOException(file + " is a folder, not an audit log");
    }
    RunReport report;
    try (InputStream in = Files.newInputStream(file)) {
      report = Json.MAPPER.readValue(in, RunReport.class);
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
    if (report.format() > RunReport.FORMAT) {
      throw new IOException(file + " was written by a later tieout");
    }
    return report;
  }
}
