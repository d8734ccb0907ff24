package dev.tieout.audit.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tieout.core.ledger.ChainVerifier;
import dev.tieout.core.ledger.ChainVerifier.Examined;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.ledger.Verification;
import io.quarkus.narayana.jta.QuarkusTransaction;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks the stored chain for the verifier. It needs no snapshot, as the ledger only grows. */
public final class LedgerCheck implements Iterator<Examined> {
  private record Read(LedgerRow row, Examined line) {}

  private final Deque<Read> batch = new ArrayDeque<>();
  private List<LedgerRow> ahead = rowsAfter(Long.MIN_VALUE);
  private @Nullable LedgerRow current;

  private LedgerCheck() {}

  public static Verification verify(@Nullable String notedHead) throws IOException {
    return verify(notedHead, entry -> {});
  }

  public static Verification verify(@Nullable String notedHead, Consumer<StoredEntry> sound)
      throws IOException {
    LedgerCheck check = new LedgerCheck();
    return ChainVerifier.verifyExamined(
        check, (digest, link) -> check.writeFindings(digest), notedHead, sound);
  }

  @Override
  public boolean hasNext() {
    if (batch.isEmpty() && !ahead.isEmpty()) {
      List<LedgerRow> rows = ahead;
      // The database finds the next rows while these are hashed and parsed.
      CompletableFuture<List<Read>> examined =
          CompletableFuture.supplyAsync(
              () -> rows.parallelStream().map(row -> new Read(row, row.examine())).toList());
      ahead = rowsAfter(rows.get(rows.size() - 1).sequence());
      batch.addAll(examined.join());
    }
    return !batch.isEmpty();
  }

  @Override
  public Examined next() {
    Read read = batch.remove();
    current = read.row();
    return read.line();
  }

  private static List<LedgerRow> rowsAfter(long sequence) {
    return QuarkusTransaction.joiningExisting().call(() -> LedgerRow.after(sequence));
  }

  private void writeFindings(FindingsDigest digest) {
    LedgerRow row = requireNonNull(current);
    Stream<String> chunks =
        row.findings() != null
            ? Stream.of(row.findings())
            : new LedgerFindings(row.runId(), row.position())
                .from(0)
                .map(LedgerFindings.Chunk::lines);
    chunks.forEach(lines -> digest.write(lines.getBytes(UTF_8)));
  }
}
