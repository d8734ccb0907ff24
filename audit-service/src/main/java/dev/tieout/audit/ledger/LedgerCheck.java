package dev.tieout.audit.ledger;

import static dev.tieout.audit.store.Statements.sql;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.ledger.ChainVerifier;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.ledger.Verification;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.panache.common.Sort;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks the stored chain for the verifier. It needs no snapshot, as the ledger only grows. */
public final class LedgerCheck implements Iterator<StoredEntry> {
  private static final StoredEntry EDITED = new StoredEntry("");

  private record Read(StoredEntry entry, @Nullable LedgerFindings findings) {}

  private final Deque<Read> batch = new ArrayDeque<>();
  private long lastRead = Long.MIN_VALUE;
  private @Nullable LedgerFindings currentFindings;

  private LedgerCheck() {}

  public static Verification verify(@Nullable String notedHead) throws IOException {
    return verify(notedHead, entry -> {});
  }

  public static Verification verify(@Nullable String notedHead, Consumer<StoredEntry> sound)
      throws IOException {
    LedgerCheck check = new LedgerCheck();
    return ChainVerifier.verify(
        check, (digest, link) -> check.writeFindings(digest), notedHead, sound);
  }

  @Override
  public boolean hasNext() {
    if (batch.isEmpty()) {
      QuarkusTransaction.joiningExisting().run(this::readBatch);
    }
    return !batch.isEmpty();
  }

  @Override
  public StoredEntry next() {
    Read read = batch.remove();
    currentFindings = read.findings();
    return read.entry();
  }

  private void writeFindings(FindingsDigest digest) {
    if (currentFindings != null) {
      currentFindings.from(0).forEach(chunk -> digest.write(chunk.lines().getBytes(UTF_8)));
    }
  }

  private void readBatch() {
    List<LedgerEntry> entries =
        LedgerEntry.find("sequence > ?1", Sort.by("sequence"), lastRead)
            .page(0, DatabaseLedger.BATCH)
            .list();
    if (entries.isEmpty()) {
      return;
    }
    List<Long> withFindings =
        sql(
                Long.class,
                """
                select sequence from ledger_entry e where sequence in (?1) and exists (
                  select from ledger_finding f where f.run_id = e.run_id and f.position = e.position)
                """,
                entries.stream().map(entry -> entry.sequence).toList())
            .list();
    for (LedgerEntry entry : entries) {
      StoredEntry stored = entry.stored();
      batch.add(
          new Read(
              stored.isUnedited() && entry.isFaithfullyIndexed() ? stored : EDITED,
              withFindings.contains(entry.sequence)
                  ? new LedgerFindings(entry.runId, entry.position)
                  : null));
      lastRead = entry.sequence;
    }
  }
}
