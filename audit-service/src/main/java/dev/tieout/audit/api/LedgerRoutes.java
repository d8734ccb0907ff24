package dev.tieout.audit.api;

import dev.tieout.audit.ledger.DatabaseLedger;
import dev.tieout.audit.ledger.LedgerCheck;
import dev.tieout.core.ledger.ChainVerifier;
import dev.tieout.core.ledger.EntryPage;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.ledger.Verification;
import dev.tieout.core.messages.Refusal;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.util.function.Supplier;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Searches and verifies the ledger. */
@Path("/api/v1/ledger")
@Produces(MediaType.APPLICATION_JSON)
public class LedgerRoutes {
  private final DatabaseLedger ledger;

  LedgerRoutes(DatabaseLedger ledger) {
    this.ledger = ledger;
  }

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
        parsed(() -> LedgerQuery.parse(runId, suite, reconciliation, table, status, since, until));
    return ledger.search(query, Parameters.before(cursor), Parameters.limit(limit));
  }

  @GET
  @Path("verify")
  public Verification verify(@RestQuery @Nullable String head) throws IOException {
    return LedgerCheck.verify(head == null ? null : parsed(() -> ChainVerifier.parseHead(head)));
  }

  private static <T> T parsed(Supplier<T> parser) {
    try {
      return parser.get();
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, String.valueOf(e.getMessage()));
    }
  }
}
