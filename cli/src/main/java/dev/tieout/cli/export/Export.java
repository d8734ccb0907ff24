package dev.tieout.cli.export;

import dev.tieout.cli.ledger.Ledger;
import dev.tieout.core.export.AuditTable;
import dev.tieout.core.export.RepairRow;
import dev.tieout.core.ledger.Finding;
import dev.tieout.core.ledger.Head;
import dev.tieout.core.ledger.RepairEntry;
import dev.tieout.core.ledger.StoredEntry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Appends to an audit table the entries that it lacks, checking each against the chain. */
public final class Export {
  private final Ledger ledger;
  private final AuditTable table;
  private final Path findingsFile;
  private Head head = Head.EMPTY;
  private long added;

  /** How many entries were added, and the last that the table now holds. */
  public record Result(long added, long entries, String head) {}

  private Export(Ledger ledger, AuditTable table, Path findingsFile) {
    this.ledger = ledger;
    this.table = table;
    this.findingsFile = findingsFile;
  }

  public static Result of(Ledger ledger, AuditTable table) throws IOException {
    Path findingsFile = Files.createTempFile("tieout-findings", ".jsonl");
    try {
      return new Export(ledger, table, findingsFile).run();
    } finally {
      Files.delete(findingsFile);
    }
  }

  private Result run() throws IOException {
    Optional<Head> first = headAt(1);
    if (first.isPresent()) {
      String name = first.get().hash();
      head = table.lastOf(name);
      if (head.sequence() > 0 && !headAt(head.sequence()).equals(Optional.of(head))) {
        throw damaged("its entry " + head.sequence() + " is not the one that was exported before");
      }
      ledger.entriesAfter(head.sequence(), entry -> add(name, entry));
      table.commit();
    }
    return new Result(added, head.sequence(), head.hash());
  }

  private boolean add(String name, StoredEntry entry) throws IOException {
    long place = head.sequence() + 1;
    StoredEntry.Link link = checked(entry, place).link();
    if (link.sequence() != place || !link.previous().equals(head.hash())) {
      throw damaged("entry " + place + " does not follow the one before it");
    }
    Optional<RepairEntry> repair = entry.repair();
    if (repair.isPresent()) {
      for (RepairEntry.Table each : repair.get().tables()) {
        table.add(RepairRow.of(name, link.head(), repair.get(), each).iterator());
      }
    } else {
      try (InputStream lines = findingsOf(link)) {
        table.add(new EntryRows(name, entry, Finding.read(lines)));
      }
    }
    head = link.head();
    added++;
    return true;
  }

  private InputStream findingsOf(StoredEntry.Link entry) throws IOException {
    return ledger
        .soundFindings(entry, findingsFile)
        .orElseThrow(
            () ->
                damaged("the findings of entry " + entry.sequence() + " were altered or removed"));
  }

  private Optional<Head> headAt(long place) throws IOException {
    List<Head> found = new ArrayList<>();
    ledger.entriesAfter(place - 1, entry -> !found.add(checked(entry, place).head()));
    return found.stream().findFirst();
  }

  private static StoredEntry checked(StoredEntry entry, long place) throws IOException {
    if (!entry.isUnedited()) {
      throw damaged("entry " + place + " was edited");
    }
    return entry;
  }

  private static IOException damaged(String how) {
    return new IOException("the ledger is damaged: " + how + "; nothing was exported");
  }
}
