package dev.tieout.cli.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.cli.ledger.Ledger;
import dev.tieout.cli.run.ErrorText;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.report.JsonDocument;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The files that can be asked for beside a run's report. */
public final class RunFiles {
  @Option(
      names = "--rows-out",
      paramLabel = "FILE",
      description = "Write every differing row and group, as CSV.")
  public @Nullable Path rows;

  @Option(
      names = "--audit-log",
      paramLabel = "FILE",
      description = "Write the report as JSON. After a trailing /, the run names the file.")
  @Nullable String auditLog;

  public void check(OutputFiles outputs) {
    if (rows != null) {
      outputs.check("--rows-out", rows);
    }
    if (auditLog != null) {
      Path file = auditLogOf(auditLog, "run");
      try {
        if (auditLog.endsWith("/")) {
          Files.createDirectories(Path.of(auditLog));
        }
      } catch (IOException e) {
        throw new CommandRefused("--audit-log: cannot make the folder " + ErrorText.describe(e));
      }
      outputs.check("--audit-log", file);
    }
  }

  /** Writes all that it can, and returns what went wrong with the rest. */
  public List<String> write(
      RunReport run, @Nullable String reconciliation, Supplier<Ledger> ledger) {
    List<String> errors = new ArrayList<>();
    if (auditLog != null) {
      Path file = auditLogOf(auditLog, run.runId());
      try {
        WholeFile.write(file, draft -> writeJson(run, draft));
      } catch (IOException e) {
        errors.add("cannot write " + file + ": " + ErrorText.describe(e));
      }
    }
    if (rows != null) {
      try {
        WholeFile.write(rows, draft -> ledger.get().writeRows(run.runId(), reconciliation, draft));
      } catch (IOException | UncheckedIOException e) {
        errors.add("cannot write " + rows + ": " + ErrorText.describe(e));
      }
    }
    return errors;
  }

  private static void writeJson(RunReport run, Path file) throws IOException {
    try (Writer out =
        new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8))) {
      JsonDocument.write(run, out);
    }
  }

  private static Path auditLogOf(String given, String runId) {
    return given.endsWith("/")
        ? Path.of(given, runId.replaceAll("[^\\w-]", "_") + ".json")
        : Path.of(given);
  }
}
