package dev.tieout.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tieout.core.messages.Refusal;
import dev.tieout.core.plan.Preview;
import dev.tieout.core.schema.Discovery;
import dev.tieout.core.schema.SchemaName;
import dev.tieout.core.schema.Survey;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Structure;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.gateway.forwarding.AuditService;
import dev.tieout.gateway.forwarding.Intake;
import dev.tieout.gateway.forwarding.Suites;
import dev.tieout.report.Printable;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jboss.resteasy.reactive.RestQuery;

/** The route that writes a suite for two schemas. It stores and runs nothing. */
@Path("/api/v1")
public class DiscoveryRoutes {
  @Inject Intake intake;
  @Inject Suites suites;
  @Inject AuditService audit;

  /** The suite as YAML, how many pairs of tables it compares, and what it does not prove. */
  record Discovered(String suite, int tables, List<String> warnings) {}

  @POST
  @Path("discoveries")
  @Takes(
      value = {"source", "target", "structure"},
      lists = {"include", "exclude"})
  public Response discover(
      @RestQuery @DefaultValue("false") String structure, RoutingContext route) {
    Discovery.Style style =
        Discovery.Style.strict(SuiteRoutes.flag("structure", structure), Printable::line);
    Set<String> connections = audit.connections().keySet();
    String question =
        Discovery.question(
            Both.from(side -> schema(side, route, connections)),
            new Structure.Choices(
                route.queryParam("include"), route.queryParam("exclude"), List.of(), List.of()));
    Intake.Share share = intake.share(SuiteReader.MAX_BYTES);
    try (share) {
      Discovery found =
          discoveryIn(
              suites
                  .survey(new Suites.Sent(question.getBytes(UTF_8), share))
                  .reconciliations()
                  .get(0));
      if (found.pairs().isEmpty()) {
        throw new Refusal(422, found.bothLabels() + " have no table in common");
      }
      return SuiteRoutes.json(
              200,
              new Discovered(
                  found.yaml(List.of(found.summary()), style),
                  found.pairs().size(),
                  found.warnings()))
          .build();
    }
  }

  private static SchemaName schema(Side side, RoutingContext route, Set<String> connections) {
    return SchemaName.parse(route.request().getParam(side.toString(), ""), connections)
        .orElseThrow(
            () ->
                new Refusal(
                    400,
                    side
                        + " takes CONNECTION.SCHEMA; the connections are "
                        + String.join(", ", new TreeSet<>(connections))));
  }

  private static Discovery discoveryIn(Preview answer) {
    Survey survey = answer.survey();
    if (survey == null) {
      throw new Refusal(503, String.valueOf(answer.error()));
    }
    if (survey.discovery() == null) {
      throw new Refusal(422, requireNonNull(survey.obstacle()).message());
    }
    return survey.discovery();
  }
}
