package dev.tieout.dist;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The settings of k8s/, on a Kafka that demands TLS and SCRAM and a PostgreSQL with TLS. */
class KubernetesTest {
  private static final String TOKEN = "token-of-the-operator";
  private static final String KAFKA_PASSWORD = "pa$$word-of-kafka";
  private static final String POSTGRES_PASSWORD = "pa$$word-of-${postgres}";
  private static final String LOGIN =
      "org.apache.kafka.common.security.scram.ScramLoginModule required username=\"tieout\" password=\"%s\";";
  private static final String BROKER =
      """
      process.roles=broker,controller
      node.id=1
      listeners=SASL_SSL://%s,CONTROLLER://%s
      controller.quorum.voters=1@%2$s
      controller.listener.names=CONTROLLER
      listener.security.protocol.map=SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT
      inter.broker.listener.name=SASL_SSL
      sasl.enabled.mechanisms=SCRAM-SHA-512
      sasl.mechanism.inter.broker.protocol=SCRAM-SHA-512
      listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=%s
      ssl.keystore.type=PEM
      ssl.keystore.location=%s
      ssl.truststore.type=PEM
      ssl.truststore.location=%s
      log.dirs=%s
      group.initial.rebalance.delay.ms=0
      offsets.topic.num.partitions=1
      offsets.topic.replication.factor=1
      """;
  private static final String CONNECTIONS =
      """
      connections:
        shop: &both
          postgres:
            {host: %s, port: %s, database: %s, username: %s, password: "%s",
             params: {sslrootcert: /etc/tieout/tls/postgres-ca.pem}}
        copy: *both
      """;

  @TempDir static Path folder;
  private static Rehearsal rehearsal;
  private static Manifests manifests;

  @BeforeAll
  static void deploy() throws Exception {
    rehearsal = new Rehearsal(folder);
    SelfSigned identity = SelfSigned.make(folder.resolve("keys"));
    Path tls = Files.createDirectory(folder.resolve("tieout-tls"));
    Files.writeString(tls.resolve("postgres-ca.pem"), identity.certificate());
    startKafka(identity, Files.writeString(tls.resolve("kafka-ca.pem"), identity.certificate()));
    TestDatabase database = startPostgres(identity);
    manifests =
        new Manifests(
            "overlays/keda",
            Map.of(
                "tieout/audit-token",
                "token-of-the-gateway",
                "tieout/metrics-token",
                "token-of-the-metrics",
                "tieout/submit-tokens",
                "operator:" + TOKEN,
                "tieout/database-password",
                POSTGRES_PASSWORD,
                "tieout/kafka-login",
                LOGIN.formatted(KAFKA_PASSWORD)));
    worker().mounts().forEach((path, secret) -> rehearsal.move(path, folder.resolve(secret)));
    Files.writeString(
        Files.createDirectory(folder.resolve("tieout-connections")).resolve("connections.yaml"),
        rehearsal.moved(
            CONNECTIONS.formatted(
                database.host(),
                database.port(),
                database.name(),
                "reader",
                "password-of-the-reader")));
    for (String name :
        List.of("audit-service", "planner-service", "worker-service", "api-gateway")) {
      rehearsal.startService(name, manifests.container("Deployment", name));
    }
    rehearsal.awaitReady();
  }

  @AfterAll
  static void stop() throws InterruptedException {
    rehearsal.close();
  }

  @Test
  void aRunPassesThroughEveryService() throws Exception {
    Api api = new Api(rehearsal.moved("http://api-gateway:8080"), TOKEN);

    JsonNode report =
        api.awaitReport(
            api.submit(
                SharedStack.suite("secured", "items")
                    .replace("copy, table: items", "copy, table: copy")));

    assertThat(report.get("status").asText()).as(report.toString()).isEqualTo("passed");
  }

  @Test
  void aWrongKafkaLoginStopsAServiceWithAMessageAndNoPassword() throws Exception {
    Map<String, String> environment = new HashMap<>(worker().environment());
    environment.put("KAFKA_SASL_JAAS_CONFIG", LOGIN.formatted("mistaken"));

    Outcome refused =
        rehearsal.runService(new Container(worker().arguments(), environment, Map.of()));

    assertThat(refused.exitCode()).isNotZero();
    assertThat(refused.out() + refused.err())
        .contains("Kafka refused", "invalid credentials")
        .doesNotContain("mistaken", "\tat ");
  }

  @Test
  void kedaCanReadItsMetric() throws Exception {
    JsonNode trigger =
        manifests.object("ScaledObject", "worker-service").at("/spec/triggers/0/metadata");
    String token =
        manifests.secret(
            manifests.object("TriggerAuthentication", "metrics").at("/spec/secretTargetRef/0"));
    String url = rehearsal.moved(trigger.get("url").asText().replace(".tieout:", ":"));

    String metrics =
        Api.send(HttpRequest.newBuilder(URI.create(url)).header("Authorization", "Bearer " + token))
            .body();

    assertThat(metrics).contains("\n" + trigger.get("valueLocation").asText() + " 0");
    // KEDA's parser gives up at the types that OpenMetrics added.
    assertThat(metrics.lines().filter(line -> line.startsWith("# TYPE")))
        .allMatch(line -> line.matches(".* (counter|gauge|summary|histogram)"));
    assertThat(trigger.get("targetValue").asText())
        .isEqualTo(worker().environment().get("TIEOUT_CONCURRENCY"));
  }

  private static Container worker() {
    return manifests.container("Deployment", "worker-service");
  }

  private static void startKafka(SelfSigned identity, Path trusted) throws Exception {
    String settings =
        BROKER.formatted(
            rehearsal.place("kafka.example.com:9093"),
            rehearsal.place("controller:9094"),
            LOGIN.formatted(KAFKA_PASSWORD),
            Files.writeString(folder.resolve("kafka.pem"), identity.key() + identity.certificate()),
            trusted,
            folder.resolve("kafka"));
    rehearsal.startKafka(
        settings.lines().toList(),
        "--add-scram",
        "SCRAM-SHA-512=[name=tieout,password=" + KAFKA_PASSWORD + "]");
  }

  private static TestDatabase startPostgres(SelfSigned identity) {
    TestDatabase database = TestServers.startPostgres(List.of()).createDatabase();
    // The server writes the file, since it accepts only a key of its own account.
    database.execute(
        "COPY (SELECT unnest(string_to_array('%s', E'\\n'))) TO PROGRAM 'umask 077; cat >tls.pem'"
            .formatted(identity.key() + identity.certificate()),
        "ALTER SYSTEM SET ssl_cert_file = 'tls.pem'",
        "ALTER SYSTEM SET ssl_key_file = 'tls.pem'",
        "ALTER SYSTEM SET ssl = on",
        "SELECT pg_reload_conf()",
        "CREATE DATABASE tieout",
        "CREATE TABLE items AS SELECT generate_series(1, 10) AS id; CREATE TABLE copy AS TABLE items",
        "CREATE ROLE reader LOGIN PASSWORD 'password-of-the-reader'; GRANT SELECT ON items, copy TO reader",
        "ALTER ROLE tieout PASSWORD '" + POSTGRES_PASSWORD + "'");
    rehearsal.move("postgres.example.com:5432", database.host() + ":" + database.port());
    return database;
  }
}
