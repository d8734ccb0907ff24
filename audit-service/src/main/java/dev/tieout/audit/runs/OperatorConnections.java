package dev.tieout.audit.runs;

import static dev.tieout.audit.store.Statements.change;
import static dev.tieout.audit.store.Statements.sql;

import dev.tieout.audit.outbox.Outbox;
import dev.tieout.audit.store.Signals;
import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.json.Json;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.Message.ConnectionsDescribed;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.suite.Receiver.Subscription;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Default;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** The operator's connections, without credentials, as a planner last described them. */
@Default
@Readiness
@Singleton
public class OperatorConnections implements HealthCheck {
  /** How long after a start to wait for a planner before going by what was stored. */
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Instant started = Instant.now();

  @Transactional(dontRollbackOn = Refusal.class)
  public Map<String, ConnectionPolicy> connections() {
    return described()
        .map(ConnectionsDescribed::connections)
        .orElseThrow(() -> new Refusal(503, "no planner has described the connections yet"));
  }

  @Transactional
  public List<Subscription> subscriptions() {
    return described().map(ConnectionsDescribed::subscriptions).orElse(List.of());
  }

  @Override
  @Transactional
  public HealthCheckResponse call() {
    Instant since = Instant.now().isAfter(started.plus(PATIENCE)) ? Instant.EPOCH : started;
    long described =
        sql(Long.class, "select count(*) from catalog where described_at > ?1", since)
            .getSingleResult();
    return HealthCheckResponse.named("connections described").status(described > 0).build();
  }

  @Startup
  @Transactional
  void ask() {
    Outbox.add(new Message.DescribeConnections());
  }

  @Transactional
  void store(@Observes ConnectionsDescribed description) {
    change(
        """
            insert into catalog values (1, ?1, ?2) on conflict (id) do update
            set connections = excluded.connections, described_at = excluded.described_at""",
        Uncheck.get(() -> Json.MAPPER.writerFor(Message.class).writeValueAsString(description)),
        Instant.now());
    Signals.raise(Signals.WORK);
  }

  /** Kept as a {@link Message}, since only that gives it the name that the first release stored. */
  private Optional<ConnectionsDescribed> described() {
    return sql(String.class, "select connections from catalog")
        .uniqueResultOptional()
        .map(stored -> (ConnectionsDescribed) Json.read(stored, Message.class));
  }
}
