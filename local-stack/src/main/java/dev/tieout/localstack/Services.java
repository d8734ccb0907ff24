package dev.tieout.localstack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Tells each service where the others are, and gives it only the secrets that it needs. */
final class Services {
  /**
   * The optimising compiler costs more than it gains, except where rows are compared or a ledger is
   * verified.
   */
  private static final String QUICK_COMPILER = "-XX:TieredStopAtLevel=1";

  private final StackSettings settings;

  private final DataFolder data;
  private final PostgresServer postgres;
  private final KafkaServer kafka;

  private final String auditToken = PrivateFiles.newSecret();
  private final int auditPort = Loopback.freePort();

  Services(StackSettings settings, DataFolder data, PostgresServer postgres, KafkaServer kafka)
      throws IOException {
    this.settings = settings;
    this.data = data;
    this.postgres = postgres;
    this.kafka = kafka;
    PrivateFiles.secret(data.tokenFile());
  }

  List<Server> allButWorkers() {
    return List.of(
        gateway(), audit(), databaseReader("planner", "planner", List.of(QUICK_COMPILER)));
  }

  Server worker(int number) {
    return databaseReader("worker-" + number, "worker", List.of());
  }

  private Server gateway() {
    Map<String, String> environment =
        Map.of(
            "TIEOUT_AUDIT_URL",
            Loopback.url(auditPort),
            "TIEOUT_AUDIT_TOKEN",
            auditToken,
            "TIEOUT_SUBMIT_TOKENS",
            "",
            "TIEOUT_SUBMIT_TOKENS_FILE",
            data.tokenFile().toString());
    return service("gateway", "gateway", settings.port(), List.of(QUICK_COMPILER), environment);
  }

  private Server audit() {
    Map<String, String> environment = backendEnvironment();
    environment.put("QUARKUS_DATASOURCE_JDBC_URL", postgres.jdbcUrl("postgres"));
    environment.put("QUARKUS_DATASOURCE_USERNAME", PostgresServer.USER);
    environment.put("QUARKUS_DATASOURCE_PASSWORD", postgres.password());
    environment.put("TIEOUT_AUDIT_TOKEN", auditToken);
    environment.put("TIEOUT_PUBLIC_URL", settings.gatewayUrl());
    return service("audit", "audit", auditPort, List.of(), environment);
  }

  private Server databaseReader(String name, String kind, List<String> options) {
    Map<String, String> environment = backendEnvironment();
    environment.put("TIEOUT_CONNECTIONS", settings.connections().toAbsolutePath().toString());
    environment.put("TIEOUT_INSTANCE", name);
    return service(name, kind, Loopback.freePort(), options, environment);
  }

  private Server service(
      String name, String kind, int port, List<String> options, Map<String, String> environment) {
    List<String> command = new ArrayList<>(List.of(settings.serviceLauncher().toString(), kind));
    command.addAll(options);
    return new ServiceServer(
        name, command, port, data.resolve("scratch").resolve(name), environment);
  }

  private Map<String, String> backendEnvironment() {
    Map<String, String> environment = new HashMap<>();
    environment.put("TIEOUT_METRICS_TOKEN_FILE", data.tokenFile().toString());
    kafka
        .clientSettings()
        .forEach(
            (key, value) ->
                environment.put("KAFKA_" + key.toUpperCase(Locale.ROOT).replace('.', '_'), value));
    return environment;
  }
}
