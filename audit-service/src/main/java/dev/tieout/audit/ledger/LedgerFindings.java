package dev.tieout.audit.ledger;

import static dev.tieout.audit.store.Statements.change;
import static dev.tieout.audit.store.Statements.sql;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Finding;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.RowFinding;
import io.quarkus.narayana.jta.QuarkusTransaction;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The findings of one entry, in chunks that pass through memory one at a time. They are no
 * entities, since a session would hold them all.
 */
public record LedgerFindings(String runId, int position) {

  /** Some findings, one JSON document a line. */
  public record Chunk(int number, String lines) {}

  /** The chunks from the given number on, each read when it is reached. */
  public Stream<Chunk> from(int number) {
    return Stream.iterate(first(number), Optional::isPresent, this::following)
        .map(Optional::orElseThrow);
  }

  /** Starts storing them, in the transaction that will append the entry. */
  public Writer writer() {
    return new Writer(this);
  }

  /** Stores them again, for the same position of another run. */
  public void copyTo(String otherRun) {
    change(
        "insert into ledger_finding select ?3, position, number, lines from ledger_finding where run_id = ?1 and position = ?2",
        runId,
        position,
        otherRun);
  }

  /** The differing rows among them. */
  public Stream<RowFinding> rows() {
    return from(0)
        .flatMap(chunk -> chunk.lines().lines())
        .map(line -> Json.read(line, Finding.class).row())
        .filter(Objects::nonNull);
  }

  private Optional<Chunk> following(Optional<Chunk> chunk) {
    return first(chunk.orElseThrow().number() + 1);
  }

  private Optional<Chunk> first(int leastNumber) {
    return QuarkusTransaction.joiningExisting()
        .call(
            () ->
                sql(
                        Chunk.class,
                        """
                        select number, lines from ledger_finding
                        where run_id = ?1 and position = ?2 and number >= ?3
                        order by number limit 1""",
                        runId,
                        position,
                        leastNumber)
                    .uniqueResultOptional());
  }

  /** Stores pages in the order given, and digests them. */
  public static final class Writer {
    private final LedgerFindings findings;
    private final FindingsDigest digest = new FindingsDigest();
    private int chunks;

    private Writer(LedgerFindings findings) {
      this.findings = findings;
    }

    public void add(FindingPage page) {
      byte[] lines = Finding.lines(page);
      digest.write(lines);
      change(
          "insert into ledger_finding values (?1, ?2, ?3, ?4)",
          findings.runId,
          findings.position,
          chunks++,
          new String(lines, UTF_8));
    }

    public FindingsDigest.Value finish() {
      return digest.finish();
    }
  }
}
