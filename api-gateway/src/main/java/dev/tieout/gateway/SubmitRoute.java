package dev.tieout.gateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tieout.core.ledger.Sha256;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RunRequest;
import dev.tieout.core.suite.ConnectionPolicy;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.reading.SuiteReader;
import io.quarkus.runtime.Startup;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Map;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Checks a suite against the operator's connections, and hands it to the audit service. */
@Path("/api/v1")
public class SubmitRoute {
  private static final int KEY_LENGTH = 255;

  private final AuditService audit;

  SubmitRoute(AuditService audit) {
    this.audit = audit;
  }

  /** Loads the suite reader now, so that the first caller does not wait for that. */
  @Startup
  void warmUp() {
    String suite =
        "{name: s, reconciliations: {r: {source: {connection: c, table: a}, target: {connection: c, table: b}}}}";
    ConnectionPolicy policy = new ConnectionPolicy(1, false, false, false, false);
    RunLimits.check(
        SuiteReader.readSubmitted(suite.getBytes(ISO_8859_1), Map.of("c", policy), Instant.EPOCH));
  }

  @POST
  @Path("runs")
  @Blocking
  public Uni<Void> submit(
      @RestQuery @DefaultValue("true") String drill,
      @RestHeader("Idempotency-Key") @Nullable String idempotencyKey,
      InputStream content,
      RoutingContext route)
      throws IOException {
    byte[] body = content.readNBytes(SuiteReader.MAX_BYTES + 1);
    if (body.length > SuiteReader.MAX_BYTES) {
      throw new Refusal(413, "a suite has at most " + (SuiteReader.MAX_BYTES >> 20) + " MB");
    }
    if (!drill.equals("true") && !drill.equals("false")) {
      throw new Refusal(400, "drill must be true or false, not '" + drill + "'");
    }
    if (idempotencyKey != null && idempotencyKey.length() > KEY_LENGTH) {
      throw new Refusal(400, "an Idempotency-Key has at most " + KEY_LENGTH + " characters");
    }
    Suite suite =
        SuiteReader.readSubmitted(body, audit.connections().await().indefinitely(), Instant.now());
    RunLimits.check(suite);
    RunRequest run =
        new RunRequest(
            suite.name(),
            suite.reconciliations(),
            Boolean.parseBoolean(drill),
            Caller.of(route).name(),
            idempotencyKey == null || idempotencyKey.isBlank() ? null : idempotencyKey,
            Sha256.of(drill + new String(body, ISO_8859_1)),
            null);
    return audit.submit(run, route);
  }
}
