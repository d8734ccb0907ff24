package dev.tieout.audit.api;

import dev.tieout.audit.ledger.DatabaseLedger;
import dev.tieout.audit.ledger.LedgerCheck;
import dev.tieout.audit.ledger.LedgerFindings;
import dev.tieout.audit.standing.Rosters;
import dev.tieout.core.ledger.ChainVerifier;
import dev.tieout.core.ledger.EntryPage;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.ledger.Verification;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.standing.Period;
import dev.tieout.report.nights.SignOff;
import dev.tieout.report.nights.SignOffTally;
import dev.tieout.report.nights.Subject;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.Iterator;
import java.util.NavigableMap;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Searches, verifies and hands out the ledger. */
@Path("/api/v1/ledger")
public class LedgerRoutes {

  private static final String JSON_LINES = "application/jsonl";

  @Inject DatabaseLedger ledger;

  @GET
  public EntryPage search(
      @RestQuery("run_id") @Nullable String runId,
      @RestQuery @Nullable String suite,
      @RestQuery @Nullable String reconciliation,
      @RestQuery @Nullable String table,
      @RestQuery @Nullable String annotation,
      @RestQuery @Nullable String status,
      @RestQuery @Nullable String since,
      @RestQuery @Nullable String until,
      @RestQuery @Nullable String cursor,
      @RestQuery @Nullable String limit) {
    LedgerQuery query =
        Refusal.unlessValid(
            () ->
                LedgerQuery.parse(runId, suite, reconciliation, table, status, since, until)
                    .annotated(annotation));
    return ledger.search(query, Parameters.before(cursor), Parameters.limit(limit));
  }

  @GET
  @Path("verify")
  public Verification verify(@RestQuery @Nullable String head) throws IOException {
    return LedgerCheck.verify(
        head == null ? null : Refusal.unlessValid(() -> ChainVerifier.parseHead(head)));
  }

  /** The figures of a sign-off report. It takes as long as verifying the ledger, which it does. */
  @GET
  @Path("report")
  public SignOff signOff(
      @RestQuery @Nullable String suite,
      @RestQuery @Nullable String table,
      @RestQuery @Nullable String since,
      @RestQuery @Nullable String until,
      @RestQuery @Nullable String head)
      throws IOException {
    Subject subject = Refusal.unlessValid(() -> Subject.parse(suite, table));
    Instant now = Instant.now();
    String noted =
        head == null || head.isBlank()
            ? null
            : Refusal.unlessValid(() -> ChainVerifier.parseHead(head.strip()));
    SignOffTally tally =
        new SignOffTally(subject, Refusal.unlessValid(() -> Period.parse(since, until, now)));
    Optional.ofNullable(subject.suite())
        .flatMap(Rosters::of)
        .ifPresent(roster -> tally.names(roster.names(), roster.namedAt()));
    Verification verification = LedgerCheck.verify(noted, tally);
    return Refusal.unlessValid(() -> tally.finish(verification, noted, now));
  }

  /** The lines as they were hashed, for exports and for checks made elsewhere. */
  @GET
  @Path("entries")
  public Response entries(
      @RestQuery @Nullable String after, @RestQuery @Nullable String limit, RoutingContext route) {
    long start = Parameters.number("after", after, 0);
    int wanted = Parameters.limit(limit);
    return Streamed.answer(route, JSON_LINES, out -> write(start, wanted, out));
  }

  @GET
  @Path("entries/{sequence}/findings")
  public Response findings(String sequence, RoutingContext route) {
    LedgerFindings findings = ledger.findings(Parameters.number("the entry", sequence, 0));
    return Streamed.answer(
        route,
        JSON_LINES,
        out -> {
          for (Iterator<LedgerFindings.Chunk> chunks = findings.from(0).iterator();
              chunks.hasNext(); ) {
            out.write(chunks.next().lines());
          }
        });
  }

  private void write(long after, int wanted, Writer out) throws IOException {
    int written = 0;
    NavigableMap<Long, StoredEntry> batch = ledger.numberedAfter(after);
    while (!batch.isEmpty()) {
      for (StoredEntry entry : batch.values()) {
        out.write(entry.text() + "\n");
        if (++written == wanted) {
          return;
        }
      }
      batch = ledger.numberedAfter(batch.lastKey());
    }
  }
}
