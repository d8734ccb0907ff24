package dev.tieout.cli.ledger;

import dev.tieout.core.ledger.EntryPage;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.ledger.Verification;
import dev.tieout.core.standing.Period;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.report.nights.SignOff;
import dev.tieout.report.nights.Subject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.function.IOPredicate;
import org.jspecify.annotations.Nullable;

/** What the command line reads from a ledger, in a folder or behind a gateway. */
public interface Ledger {

  /** The newest entries that match, at most {@code limit}. */
  EntryPage history(LedgerQuery query, int limit) throws IOException;

  Optional<RunReport> run(String runId) throws IOException;

  /** Writes every finding of a run, or of one of its reconciliations, as CSV. */
  void writeRows(String runId, @Nullable String reconciliation, Path file) throws IOException;

  /** Hands over each entry after the given one, oldest first and unchecked, until told to stop. */
  void entriesAfter(long sequence, IOPredicate<StoredEntry> wantsMore) throws IOException;

  /** Writes the entry's findings as they are stored, unchecked. */
  void copyFindings(StoredEntry.Link entry, Path file) throws IOException;

  /** Opens a copy of the entry's findings in the file, if they are the ones that it recorded. */
  default Optional<InputStream> soundFindings(StoredEntry.Link entry, Path file)
      throws IOException {
    if (entry.findings().count() == 0) {
      return Optional.of(InputStream.nullInputStream());
    }
    copyFindings(entry, file);
    FindingsDigest digest = new FindingsDigest();
    Files.copy(file, digest);
    return digest.finish().equals(entry.findings())
        ? Optional.of(Files.newInputStream(file))
        : Optional.empty();
  }

  Verification verify(@Nullable String notedHead) throws IOException;

  /** Verifies the whole ledger, and adds up the subject's entries in that same pass. */
  SignOff signOff(Subject subject, Period period, @Nullable String notedHead) throws IOException;
}
