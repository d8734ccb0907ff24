package dev.tieout.audit.api;

import dev.tieout.audit.ledger.DatabaseLedger;
import dev.tieout.audit.ledger.LedgerCheck;
import dev.tieout.core.ledger.ChainVerifier;
import dev.tieout.core.ledger.EntryPage;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.ledger.Verification;
import dev.tieout.core.messages.Refusal;
import dev.tieout.report.nights.Period;
import dev.tieout.report.nights.SignOff;
import dev.tieout.report.nights.SignOffTally;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.time.Instant;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Searches and verifies the ledger. */
@Path("/api/v1/ledger")
@Produces(MediaType.APPLICATION_JSON)
public class LedgerRoutes {

  @Inject DatabaseLedger ledger;

  @GET
  public EntryPage search(
      @RestQuery("run_id") @Nullable String runId,
      @RestQuery @Nullable String suite,
      @RestQuery @Nullable String reconciliation,
      @RestQuery @Nullable String table,
      @RestQuery @Nullable String status,
      @RestQuery @Nullable String since,
      @RestQuery @Nullable String until,
      @RestQuery @Nullable String cursor,
      @RestQuery @Nullable String limit) {
    LedgerQuery query =
        Refusal.unlessValid(
            () -> LedgerQuery.parse(runId, suite, reconciliation, table, status, since, until));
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
      @RestQuery @Nullable String since,
      @RestQuery @Nullable String until,
      @RestQuery @Nullable String head)
      throws IOException {
    if (suite == null || suite.isEmpty()) {
      throw new Refusal(400, "suite must name the suite to report on");
    }
    Instant now = Instant.now();
    String noted =
        head == null || head.isBlank()
            ? null
            : Refusal.unlessValid(() -> ChainVerifier.parseHead(head.strip()));
    SignOffTally tally =
        new SignOffTally(suite, Refusal.unlessValid(() -> Period.parse(since, until, now)));
    Verification verification = LedgerCheck.verify(noted, tally);
    return Refusal.unlessValid(() -> tally.finish(verification, noted, now));
  }
}
