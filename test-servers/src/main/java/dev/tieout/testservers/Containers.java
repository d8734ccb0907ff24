package dev.tieout.testservers;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.mariadb.MariaDBContainer;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** Servers from Testcontainers, which removes them when the JVM exits. */
final class Containers {
  private Containers() {}

  static boolean engineAnswers() {
    return DockerClientFactory.instance().isDockerAvailable();
  }

  static TestServer postgres(List<String> settings) {
    PostgreSQLContainer server =
        new PostgreSQLContainer("postgres:17.7")
            .withUsername("tieout")
            .withPassword(UUID.randomUUID().toString())
            .withCommand(
                Stream.concat(Stream.of("postgres"), settings.stream().map(each -> "--" + each))
                    .toArray(String[]::new));
    server.start();
    String host = server.getHost();
    int port = server.getMappedPort(PostgreSQLContainer.POSTGRESQL_PORT);
    return new TestServer(
        name -> TestDatabase.postgres(host, port, name, server.getUsername(), server.getPassword()),
        "postgres",
        TestServers.ENGLISH_ORDER);
  }

  static TestServer mariaDb(List<String> options) {
    MariaDBContainer server =
        new MariaDBContainer("mariadb:10.11.14")
            .withUsername("root")
            .withPassword(UUID.randomUUID().toString())
            // A local server has no time zone tables either.
            .withEnv("MARIADB_INITDB_SKIP_TZINFO", "1")
            .withCommand(options.toArray(String[]::new));
    server.start();
    String host = server.getHost();
    int port = server.getFirstMappedPort();
    return new TestServer(
        name -> TestDatabase.mariaDb(host, port, name, server.getUsername(), server.getPassword()),
        "mysql",
        "");
  }

  static Map<String, String> kafka(Map<String, String> settings) {
    KafkaContainer broker =
        new KafkaContainer("apache/kafka:4.1.2")
            .withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false");
    // The image has none of our classes.
    settings.forEach(
        (name, value) -> {
          if (!value.startsWith("dev.tieout.")) {
            broker.withEnv("KAFKA_" + name.toUpperCase(Locale.ROOT).replace('.', '_'), value);
          }
        });
    broker.start();
    return Map.of("bootstrap.servers", broker.getBootstrapServers());
  }
}
