package dev.tieout.audit.overview;

import dev.tieout.audit.api.Streamed;
import dev.tieout.audit.runs.RunReports;
import dev.tieout.audit.standing.Standings;
import dev.tieout.audit.suites.Shelf;
import dev.tieout.core.ledger.ChainStatus;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RunSheet;
import dev.tieout.core.messages.RunSheet.Verdict;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.html.Documents;
import dev.tieout.report.nights.Nights;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** What the dashboard's pages are made from. */
@Path("/internal/overview")
@Produces(MediaType.APPLICATION_JSON)
public class OverviewRoutes {

  @Inject VerdictQueries verdicts;
  @Inject Standings standings;
  @Inject Shelf shelf;
  @Inject RunReports runs;
  @Inject ChainWatch chain;

  @GET
  @Path("nights")
  public Nights nights(
      @RestQuery @Nullable String suite, @RestQuery LocalDate since, @RestQuery LocalDate until) {
    return standings.nights(suite, since, until);
  }

  /** Without a reconciliation that has ended, the worst one is chosen. */
  @GET
  @Path("run")
  public RunSheet run(@RestQuery String id, @RestQuery @Nullable String reconciliation) {
    // In this order, so that a run that is given as ended has all of its verdicts.
    RunState run = runs.state(id);
    boolean going = run.status() == Status.RUNNING;
    RunReport.Progress progress = going ? runs.report(id, false).progress() : null;
    if (going && progress == null) {
      return run(id, reconciliation);
    }
    List<Verdict> ended = verdicts.ofRun(id);
    Optional<Verdict> named =
        ended.stream().filter(verdict -> verdict.name().equals(reconciliation)).findFirst();
    if (named.isEmpty() && reconciliation != null && !going) {
      throw new Refusal(404, "the run has no reconciliation " + reconciliation);
    }
    return new RunSheet(
        run,
        progress,
        ended,
        named
            .or(() -> ended.stream().findFirst())
            .map(chosen -> runs.reconciliations(id, List.of(chosen.position())).get(0))
            .orElse(null),
        runs.followUps(id),
        shelf.savedAt(run.suite()),
        Instant.now());
  }

  @GET
  @Path("run-document")
  public Response runDocument(@RestQuery String id, RoutingContext route) {
    RunReport report = runs.report(id, true);
    return Streamed.answer(
        route, "text/html; charset=utf-8", out -> Documents.write(report, false, out));
  }

  @GET
  @Path("chain")
  public ChainStatus chain(@RestQuery boolean again) {
    return chain.status(again);
  }
}
