package dev.tieout.audit.api;

import dev.tieout.audit.ledger.DatabaseLedger;
import dev.tieout.audit.ledger.DatabaseLedger.Place;
import dev.tieout.audit.ledger.LedgerFindings;
import dev.tieout.audit.ledger.LedgerFindings.Chunk;
import dev.tieout.audit.runs.RunReports;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Finding;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RowPage;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.RowsCsv;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Every finding of a run: as pages of JSON, or as one CSV file. */
@Path("/api/v1/runs/{id}/rows")
public class RowRoutes {
  private static final int PAGE = 1000;
  private static final int LARGEST_PAGE = 10_000;
  private static final int PAGE_CHARACTERS = 4_000_000;

  /** The first finding that a page holds. */
  private record Cursor(int position, int chunk, int line) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,9})-(\\d{1,9})-(\\d{1,9})");

    static Cursor parse(@Nullable String text) {
      Matcher parts = FORM.matcher(text == null ? "0-0-0" : text);
      if (!parts.matches()) {
        throw new Refusal(400, "cursor must be the 'next' of an earlier page");
      }
      return new Cursor(
          Integer.parseInt(parts.group(1)),
          Integer.parseInt(parts.group(2)),
          Integer.parseInt(parts.group(3)));
    }

    String text() {
      return position + "-" + chunk + "-" + line;
    }
  }

  @Inject RunReports runs;
  @Inject DatabaseLedger ledger;

  @GET
  public Response rows(
      String id,
      @RestQuery @Nullable String reconciliation,
      @RestQuery @Nullable String format,
      @RestQuery @Nullable String cursor,
      @RestQuery @Nullable String limit,
      @RestHeader("Accept") @Nullable String accept,
      RoutingContext route) {
    String chosen = Parameters.choice("format", format, List.of("json", "csv"));
    List<Place> places = places(id, Parameters.text(reconciliation));
    if (chosen == null ? accept != null && accept.contains("text/csv") : chosen.equals("csv")) {
      return Streamed.answer(route, "text/csv; charset=utf-8", out -> writeCsv(id, places, out));
    }
    Cursor from = Cursor.parse(Parameters.text(cursor));
    RowPage page = page(id, places, from, Parameters.limit(limit, PAGE, LARGEST_PAGE));
    return Response.ok(page, MediaType.APPLICATION_JSON).build();
  }

  private List<Place> places(String runId, @Nullable String reconciliation) {
    boolean running = runs.state(runId).status() == Status.RUNNING;
    List<Place> places =
        ledger.places(runId).stream()
            .filter(
                place -> reconciliation == null || place.reconciliation().equals(reconciliation))
            .toList();
    if (running && (reconciliation == null || places.isEmpty())) {
      throw new Refusal(409, "the run is still going, so its rows are not all known");
    }
    if (places.isEmpty()) {
      throw new Refusal(404, "the run has no reconciliation " + reconciliation);
    }
    return places;
  }

  private void writeCsv(String runId, List<Place> places, Writer out) throws IOException {
    List<Integer> positions = places.stream().map(Place::position).toList();
    RowsCsv csv = new RowsCsv(out, runs.reconciliations(runId, positions));
    for (Place place : places) {
      Iterator<Chunk> chunks = new LedgerFindings(runId, place.position()).from(0).iterator();
      while (chunks.hasNext()) {
        for (String line : chunks.next().lines().lines().toList()) {
          csv.write(place.reconciliation(), Json.read(line, Finding.class));
        }
      }
    }
  }

  private static RowPage page(String runId, List<Place> places, Cursor from, int limit) {
    List<RowPage.Row> rows = new ArrayList<>();
    List<RowPage.Group> groups = new ArrayList<>();
    List<RowPage.Part> structure = new ArrayList<>();
    int characters = 0;
    for (Place place : places) {
      if (place.position() < from.position()) {
        continue;
      }
      Cursor start = place.position() == from.position() ? from : Cursor.parse(null);
      Iterator<Chunk> chunks =
          new LedgerFindings(runId, place.position()).from(start.chunk()).iterator();
      while (chunks.hasNext()) {
        Chunk chunk = chunks.next();
        List<String> lines = chunk.lines().lines().toList();
        int firstLine = chunk.number() == start.chunk() ? start.line() : 0;
        for (int line = firstLine; line < lines.size(); line++) {
          if (rows.size() + groups.size() + structure.size() == limit
              || characters > PAGE_CHARACTERS) {
            Cursor next = new Cursor(place.position(), chunk.number(), line);
            return new RowPage(rows, groups, structure, next.text());
          }
          characters += lines.get(line).length();
          Finding finding = Json.read(lines.get(line), Finding.class);
          if (finding.row() != null) {
            rows.add(new RowPage.Row(place.reconciliation(), finding.layer(), finding.row()));
          } else if (finding.group() != null) {
            groups.add(new RowPage.Group(place.reconciliation(), finding.layer(), finding.group()));
          } else if (finding.structure() != null) {
            structure.add(new RowPage.Part(place.reconciliation(), finding.structure()));
          }
        }
      }
    }
    return new RowPage(rows, groups, structure, null);
  }
}
