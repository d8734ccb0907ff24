package dev.tieout.gateway.dashboard;

import dev.tieout.core.ledger.ChainStatus;
import dev.tieout.core.ledger.EntryPage;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.standing.Period;
import dev.tieout.gateway.forwarding.AuditService;
import dev.tieout.report.html.Documents;
import dev.tieout.report.html.LedgerView;
import dev.tieout.report.html.Link;
import dev.tieout.report.html.NightsView;
import dev.tieout.report.nights.Nights;
import dev.tieout.report.nights.SignOff;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/** The grid of nights, the search of the ledger, and the sign-off report. */
@Path("/")
public class LedgerPages {
  private static final int ENTRIES = 50;
  private static final Link CHAIN = new Link("/internal/overview/chain");

  @Inject AuditService audit;

  @GET
  public Response nights(RoutingContext route) {
    Form form = Form.inQuery(route);
    Instant now = Instant.now();
    LocalDate until =
        Refusal.unlessValid(() -> Period.parse(null, form.text("until"), now)).until();
    Link query =
        new Link("/internal/overview/nights")
            .with("suite", form.text("suite"))
            .with("since", until.minusDays(NightsView.NIGHTS - 1))
            .with("until", until);
    int page = form.text("page").matches("[1-9]\\d{0,5}") ? Integer.parseInt(form.text("page")) : 1;
    NightsView.Filter filter =
        new NightsView.Filter(
            form.text("suite"), form.text("table").strip(), form.text("outcome"), page);
    return Pages.page(new NightsView(get(query, Nights.class), filter, Period.nightOf(now)), route);
  }

  @GET
  @Path("ledger")
  public Response search(RoutingContext route) {
    Form form = Form.inQuery(route);
    LedgerView.Search search =
        new LedgerView.Search(
            form.text("suite"),
            form.text("reconciliation"),
            form.text("table").strip(),
            form.text("status"),
            form.text("since"),
            form.text("until"));
    ChainStatus chain = get(CHAIN, ChainStatus.class);
    Link query =
        search.at("/api/v1/ledger").with("cursor", form.text("cursor")).with("limit", ENTRIES);
    return Pages.page(new LedgerView(search, get(query, EntryPage.class), chain), route);
  }

  /** It changes nothing, so a token that may only read can ask for it. */
  @GET
  @Path("ledger/verify")
  public Response verifyAgain() {
    get(CHAIN.with("again", true), ChainStatus.class);
    return Pages.redirect(new Link("/ledger"));
  }

  @GET
  @Path("ledger/report")
  public Response signOff(RoutingContext route) throws IOException {
    Form form = Form.inQuery(route);
    Link query = new Link("/api/v1/ledger/report");
    for (String name : List.of("suite", "table", "since", "until", "head")) {
      query = query.with(name, form.text(name));
    }
    SignOff signOff = get(query, SignOff.class);
    StringWriter document = new StringWriter();
    Documents.write(signOff, "--server " + ownAddress(route), document);
    return Pages.download(signOff.title() + "-sign-off-" + signOff.until(), document.toString());
  }

  /** As the browser reached it, if that is plain enough to paste into a shell. */
  private static String ownAddress(RoutingContext route) {
    String scheme =
        "https".equals(route.request().getHeader("X-Forwarded-Proto")) ? "https" : "http";
    String host = String.valueOf(route.request().authority());
    return host.matches("[\\w.:-]+") ? scheme + "://" + host.replaceFirst(":-1$", "") : "URL";
  }

  private <T> T get(Link query, Class<T> type) {
    return audit.get(query.href(), type);
  }
}
