package dev.tieout.audit.overview;

import dev.tieout.audit.ledger.LedgerCheck;
import dev.tieout.core.ledger.ChainVerifier;
import dev.tieout.core.ledger.Verification;
import dev.tieout.core.messages.Refusal;
import dev.tieout.report.nights.Period;
import dev.tieout.report.nights.SignOff;
import dev.tieout.report.nights.SignOffTally;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.time.Instant;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The figures of a sign-off report. It takes as long as verifying the ledger, which it does. */
@Path("/api/v1/ledger/report")
@Produces(MediaType.APPLICATION_JSON)
public class SignOffRoute {

  @GET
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
    try {
      String noted = head == null || head.isBlank() ? null : ChainVerifier.parseHead(head.strip());
      SignOffTally tally = new SignOffTally(suite, Period.parse(since, until, now));
      Verification verification = LedgerCheck.verify(noted, tally);
      return tally.finish(verification, noted, now);
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, String.valueOf(e.getMessage()));
    }
  }
}
