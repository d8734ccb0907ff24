package dev.tieout.audit.api;

import dev.tieout.audit.ledger.DatabaseLedger;
import dev.tieout.audit.ledger.LedgerFindings;
import dev.tieout.core.ledger.StoredEntry;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The ledger's lines as they were hashed, for exports and for checks made elsewhere. */
@Path("/api/v1/ledger/entries")
public class ChainRoutes {
  private static final String JSON_LINES = "application/jsonl";

  @Inject DatabaseLedger ledger;

  @GET
  public Response entries(
      @RestQuery @Nullable String after, @RestQuery @Nullable String limit, RoutingContext route) {
    long start = Parameters.number("after", after, 0);
    int wanted = Parameters.limit(limit);
    return Streamed.answer(route, JSON_LINES, out -> write(start, wanted, out));
  }

  @GET
  @Path("{sequence}/findings")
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
    List<StoredEntry> batch = ledger.after(after);
    while (!batch.isEmpty()) {
      for (StoredEntry entry : batch) {
        out.write(entry.text() + "\n");
        if (++written == wanted) {
          return;
        }
      }
      batch = ledger.after(after + written);
    }
  }
}
