package dev.tieout.audit.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tieout.audit.Outside;
import dev.tieout.audit.Recording;
import dev.tieout.audit.outbox.Outbox;
import dev.tieout.backend.Publisher;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.Topic;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.config.ConfigProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Kafka refuses a topic, or PostgreSQL is away. */
@QuarkusTest
class OutagesTest {
  @Inject Outside outside;
  @Inject Outbox outbox;
  @Inject Publisher publisher;
  @Inject OperatorConnections catalog;

  @BeforeEach
  void describeTheConnections() {
    catalog.store(new Message.ConnectionsDescribed(Map.of(), List.of()));
  }

  @Test
  void anEventThatKafkaRefusesWaitsAndHoldsUpNothing() throws Exception {
    Recording recording = Recording.at("with_keys");
    String first;
    AutoCloseable denied = outside.denyWriting(Topic.MISMATCHES);
    try (denied) {
      first = outside.complete(recording);
      String second = outside.complete(recording);
      outside.read(Topic.RUN_EVENTS, 3, body -> body.contains(second));
      await().atMost(Outside.PATIENCE).pollInSameThread().until(() -> outbox.size() == 2);
    }

    assertThat(outside.read(Topic.MISMATCHES, 1, body -> body.contains(first))).hasSize(1);
    assertThat(outside.read(Topic.RUN_EVENTS, 3, body -> body.contains(first)))
        .as("sent once")
        .hasSize(3);
  }

  @Test
  void workThatKafkaRefusesFailsWithTheCause() throws Exception {
    AutoCloseable denied = outside.denyWriting(Topic.RUN_REQUESTS);
    try (denied) {
      String runId = outside.submit(Recording.at("with_keys").request(null, ""));

      assertThat(
              outside
                  .json("/api/v1/runs/" + runId + "?wait=90s")
                  .at("/reconciliations/0/error")
                  .asText())
          .contains("Kafka refused", "tieout.run-requests");
    }
  }

  @Test
  void resultsWaitInKafkaWhilePostgresIsAway() throws SQLException {
    Recording recording = Recording.at("with_keys");
    String runId = outside.submit(recording.request(null, ""));
    String name = ConfigProvider.getConfig().getValue("test.audit.database", String.class);
    String url = ConfigProvider.getConfig().getValue("test.other.url", String.class);
    try (Connection other = DriverManager.getConnection(url);
        Statement statement = other.createStatement()) {
      statement.execute("ALTER DATABASE " + name + " ALLOW_CONNECTIONS false");
      try {
        statement.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '"
                + name
                + "'");
        recording.messages(runId).forEach(publisher::send);
        assertThat(outside.get("/api/v1/runs/" + runId).statusCode()).isEqualTo(503);
      } finally {
        statement.execute("ALTER DATABASE " + name + " ALLOW_CONNECTIONS true");
      }
    }

    await()
        .atMost(Outside.PATIENCE)
        .pollInSameThread()
        .until(
            () ->
                outside.json("/api/v1/runs/" + runId).get("status").asText().equals("mismatched"));
    assertThat(outside.json("/api/v1/ledger?run_id=" + runId).get("entries")).hasSize(1);
  }
}
