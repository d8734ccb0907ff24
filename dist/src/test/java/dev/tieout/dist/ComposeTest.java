package dev.tieout.dist;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Everything in docker-compose.yml but the images. */
class ComposeTest {
  @TempDir Path folder;
  private ComposeFile compose;

  @BeforeEach
  void read() throws IOException {
    compose = new ComposeFile();
  }

  @Test
  void theDefaultSecretsOpenNothingBeyondLoopback() {
    assertThat(compose.publishedPorts()).containsExactly("127.0.0.1:8080:8080");
  }

  @Test
  void itsSettingsStartTheServicesWhichFindThePlantedDifferences() throws Exception {
    try (Rehearsal rehearsal = new Rehearsal(folder)) {
      TestDatabase shop = mariaDb(compose.container("shop"));
      TestDatabase warehouse = postgres(compose.container("warehouse"));
      TestDatabase ledger = postgres(compose.container("postgres"));
      rehearsal.move("postgres:5432", ledger.host() + ":" + ledger.port());
      rehearsal.move("host: shop\n      port: 3306", hostAndPort(shop));
      rehearsal.move("host: warehouse\n      port: 5432", hostAndPort(warehouse));
      for (Map.Entry<String, String> mount :
          compose.container("worker-service").mounts().entrySet()) {
        String text = rehearsal.moved(Files.readString(Path.of(mount.getValue())));
        assertThat(text).doesNotContain("host: shop", "host: warehouse");
        Path copy = folder.resolve(Path.of(mount.getKey()).getFileName());
        rehearsal.move(mount.getKey(), Files.writeString(copy, text));
      }
      startKafka(rehearsal);
      for (String name :
          List.of("audit-service", "planner-service", "worker-service", "api-gateway")) {
        rehearsal.startService(name, compose.container(name));
      }
      rehearsal.awaitReady();

      Container client = compose.container("tieout");
      Api api =
          new Api(
              rehearsal.moved("http://api-gateway:8080"), client.environment().get("TIEOUT_TOKEN"));
      String suite = Files.readString(Path.of(client.mounts().get("/example"), "suite.yaml"));
      JsonNode orders = api.awaitReport(api.submit(suite)).at("/reconciliations/0");

      assertThat(orders.get("rows"))
          .as(orders.toString())
          .extracting(row -> row.at("/key/id").asInt())
          .containsExactly(3104, 15210, 28108, 47342, 50001);
    }
  }

  @Test
  void theDevelopmentOverlayHasTheSameSettings() throws IOException {
    Manifests development =
        new Manifests(
            "overlays/development",
            Map.of("tieout/audit-token", "any", "tieout/database-password", "any"));

    assertThat(development.container("StatefulSet", "kafka").environment())
        .isEqualTo(compose.container("kafka").environment());
    assertThat(serverSettings(development.container("Deployment", "audit-service")))
        .containsExactlyInAnyOrderElementsOf(serverSettings(compose.container("audit-service")));
    assertThat(serverSettings(development.container("StatefulSet", "postgres")))
        .containsExactlyInAnyOrderElementsOf(serverSettings(compose.container("postgres")));
  }

  private static List<String> serverSettings(Container container) {
    return container.environment().entrySet().stream()
        .map(Object::toString)
        .filter(setting -> setting.matches("(KAFKA|QUARKUS|POSTGRES)_.*"))
        .filter(setting -> !setting.contains("PASSWORD="))
        .toList();
  }

  /** Kafka's image turns each KAFKA_ variable into a setting, but for the JVM's own. */
  private void startKafka(Rehearsal rehearsal) throws Exception {
    rehearsal.move("//:9092", "//" + rehearsal.place("kafka:9092"));
    rehearsal.place("localhost:9093");
    rehearsal.move("/var/lib/kafka/data", folder);
    List<String> settings = new ArrayList<>();
    compose
        .container("kafka")
        .environment()
        .forEach(
            (name, value) -> {
              String key = name.replace("KAFKA_", "").toLowerCase(Locale.ROOT).replace('_', '.');
              settings.add(key + "=" + rehearsal.moved(value));
            });
    rehearsal.startKafka(settings);
  }

  /** Does what PostgreSQL's image does at its first start, on a server of its own. */
  private static TestDatabase postgres(Container container) throws IOException {
    Map<String, String> settings = container.environment();
    String name = settings.get("POSTGRES_DB");
    String user = settings.get("POSTGRES_USER");
    String password = settings.get("POSTGRES_PASSWORD");
    TestDatabase server = TestServers.startPostgres(List.of()).createDatabase();
    server.execute(
        "%s ROLE %s LOGIN PASSWORD '%s'"
            .formatted(user.equals(server.user()) ? "ALTER" : "CREATE", user, password),
        "CREATE DATABASE %s OWNER %s".formatted(name, user));
    return filled(
        TestDatabase.postgres(server.host(), server.port(), name, user, password), container);
  }

  /** Does what MariaDB's image does at its first start. */
  private static TestDatabase mariaDb(Container container) throws IOException {
    Map<String, String> settings = container.environment();
    String name = settings.get("MARIADB_DATABASE");
    String user = settings.get("MARIADB_USER");
    String password = settings.get("MARIADB_PASSWORD");
    TestDatabase server = TestServers.mariaDb().createDatabase();
    server.execute(
        "CREATE DATABASE " + name,
        "GRANT ALL ON %s.* TO '%s'@'%%' IDENTIFIED BY '%s'".formatted(name, user, password));
    return filled(
        TestDatabase.mariaDb(server.host(), server.port(), name, user, password), container);
  }

  private static TestDatabase filled(TestDatabase database, Container container)
      throws IOException {
    for (Map.Entry<String, String> mount : container.mounts().entrySet()) {
      assertThat(mount.getKey()).startsWith("/docker-entrypoint-initdb.d/");
      database.execute(Files.readString(Path.of(mount.getValue())));
    }
    return database;
  }

  private static String hostAndPort(TestDatabase database) {
    return "host: " + database.host() + "\n      port: " + database.port();
  }
}
