package dev.tieout.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Kafka and PostgreSQL for the one start that all tests of this service share. The database begins
 * as the first release left one, so every later migration runs over stored entries.
 */
@QuarkusTestResource(Servers.class)
public class Servers implements QuarkusTestResourceLifecycleManager {
  static final String TOKEN = "token-of-the-gateway";

  private static final Map<String, String> BROKER =
      Map.of(
          "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
          "allow.everyone.if.no.acl.found", "true",
          "create.topic.policy.class.name", HostedBroker.class.getName());

  @Override
  public Map<String, String> start() {
    TestDatabase audit = TestServers.postgres().createDatabase();
    try {
      audit.execute(Files.readString(Path.of("src/test/resources/ledger-format-1.sql"), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    TestDatabase compared = TestServers.postgres().createDatabase();
    compared.execute(
        "CREATE TABLE a (id int PRIMARY KEY, amount int)",
        "INSERT INTO a SELECT n, n FROM generate_series(1, 2000) n",
        "CREATE TABLE b AS SELECT * FROM a WHERE id <> 700 UNION ALL SELECT 5000, 1",
        "UPDATE b SET amount = 0 WHERE id IN (3, 4, 5, 1500)",
        "CREATE TABLE long_a AS SELECT n AS id, 1 AS amount FROM generate_series(1, 60000) n",
        "CREATE TABLE long_b AS SELECT id, least(id % 10000, 1) AS amount FROM long_a",
        "ALTER TABLE long_a ADD PRIMARY KEY (id); ALTER TABLE long_b ADD PRIMARY KEY (id)",
        "CREATE VIEW ones AS SELECT n AS id, 1 AS amount FROM generate_series(1, 100000) n",
        "CREATE VIEW twos AS SELECT id, 2 AS amount FROM ones",
        "ANALYZE");

    Map<String, String> settings = new HashMap<>();
    TestServers.startKafka(BROKER).forEach((name, value) -> settings.put("kafka." + name, value));
    settings.put("quarkus.http.test-port", "0");
    settings.put("quarkus.http.host", "127.0.0.1");
    settings.put("quarkus.datasource.jdbc.url", audit.jdbcUrl());
    settings.put("quarkus.datasource.username", audit.user());
    settings.put("quarkus.datasource.password", audit.password());
    settings.put("test.audit.database", audit.name());
    settings.put(
        "test.other.url",
        compared.jdbcUrl() + "?user=" + compared.user() + "&password=" + compared.password());
    settings.put("tieout.audit.token", TOKEN);
    settings.put("tieout.public-url", "https://tieout.example/");
    settings.put("tieout.max-queued-runs", "3");
    settings.put(
        "test.connection",
        """
        {allow_streaming: false, postgres: {host: %s, port: %s, database: %s, username: %s, \
        password: "%s", allow_insecure: true}}"""
            .formatted(
                compared.host(),
                compared.port(),
                compared.name(),
                compared.user(),
                compared.password()));
    return settings;
  }

  @Override
  public void stop() {
    // The servers end with the JVM.
  }
}
