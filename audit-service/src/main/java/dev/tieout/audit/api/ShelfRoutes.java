package dev.tieout.audit.api;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.audit.previews.Previews;
import dev.tieout.audit.suites.Shelf;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.StoredRunRequest;
import dev.tieout.core.messages.StoredSuite;
import dev.tieout.core.messages.SuitePreview;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Stored suites and previews, for the gateway. */
@Path("/")
@Produces(MediaType.APPLICATION_JSON)
public class ShelfRoutes {

  @Inject Shelf shelf;
  @Inject Previews previews;

  @GET
  @Path("api/v1/suites")
  public StoredSuite.Page list(
      @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
    return shelf.list(requireNonNullElse(cursor, ""), Parameters.limit(limit));
  }

  @GET
  @Path("api/v1/suites/{name}")
  public StoredSuite get(String name) {
    return shelf.get(name);
  }

  @POST
  @Path("internal/suites")
  public StoredSuite.Saved save(StoredSuite.Draft draft) {
    return shelf.save(draft, Instant.now().truncatedTo(ChronoUnit.MILLIS));
  }

  @POST
  @Path("internal/suites/{name}/delete")
  public StoredSuite delete(String name, StoredSuite.Expectation expected) {
    return shelf.delete(name, expected);
  }

  @POST
  @Path("internal/suite-runs")
  public RunState run(StoredRunRequest request) {
    return shelf.run(request, Instant.now());
  }

  @POST
  @Path("internal/previews")
  public SuitePreview.Answer preview(SuitePreview.Question question) {
    return new SuitePreview.Answer(previews.of(question.reconciliations(), question.survey()));
  }
}
