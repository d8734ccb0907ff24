package dev.tieout.dist;

import static dev.tieout.dist.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.localstack.Loopback;
import dev.tieout.localstack.PostgresServer;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * The one {@code tieout up} that serves every end-to-end test. Its connections are {@code shop},
 * which allows SQL and values; {@code copy}, which allows neither; {@code export}, a CSV file; and
 * {@code lake}, a folder for each day.
 */
final class SharedStack implements AutoCloseable {
  static final String READ_TOKEN = "a-token-that-may-only-read";

  private static final String ORDERS =
      """
      CREATE TABLE orders (id int PRIMARY KEY, region text, amount numeric(10, 2), note text);
      INSERT INTO orders SELECT i, 'région ' || i % 3, i * 1.25, 'note ' || i
      FROM generate_series(1, 50000) i;
      CREATE TABLE regions AS SELECT DISTINCT region FROM orders;
      CREATE TABLE prices AS SELECT id, region, amount FROM orders WHERE id < 100;
      ANALYZE;
      """;
  private static final String CHANGES =
      """
      UPDATE orders SET amount = amount + 1 WHERE id % 10000 = 7;
      DELETE FROM orders WHERE id IN (8, 40008);
      INSERT INTO orders (id) VALUES (-1);
      UPDATE prices SET amount = 0 WHERE id = 5;
      """;
  private static final String CONNECTION =
      """
        %s:
          allow_sql: %s
          allow_values: %2$s
          postgres: {host: %s, port: %s, database: %s, username: %s, password: "%s", allow_insecure: true}
      """;

  private static final String EXPORT =
      "  export: {allow_sql: true, file: {path: prices.csv, encoding: utf-16}}\n";

  private static final String LAKE =
      "  lake: {allow_sql: true, file: {path: 'lake/{{ yesterday }}'}}\n";

  final TestDatabase shop = TestServers.postgres().createDatabase();
  final TestDatabase copy = TestServers.postgres().createDatabase();
  final int port = Loopback.freePort();
  final Path folder = Files.createTempDirectory("tieout stack ");
  final Path data = folder.resolve("data");
  final Path connections = folder.resolve("operator.yaml");
  final AlertReceiver alerts = new AlertReceiver();
  final Api api;

  private final Process up;

  private SharedStack() throws Exception {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
    Files.writeString(
        folder.resolve("prices.csv"), "ID;Amount\n1;1,25\n2;2,51\n", StandardCharsets.UTF_16);
    Files.writeString(
        connections,
        "connections:\n"
            + connection("shop", shop, true)
            + connection("copy", copy, false)
            + EXPORT
            + LAKE
            + alerts.setting());
    ProcessBuilder command =
        Installed.tieout(folder, "up", "--connections", connections, "--port", port, "--data", data)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("up.log").toFile());
    command.environment().put("TIEOUT_READ_TOKENS", "reader:" + READ_TOKEN);
    up = command.start();
    Runtime.getRuntime().addShutdownHook(new Thread(up::destroy));
    shop.execute(ORDERS);
    copy.execute(ORDERS, CHANGES);
    eventually("the stack started", () -> !up.isAlive() || output().contains("is ready"));
    assertThat(up.isAlive()).as(output()).isTrue();
    api = new Api("http://127.0.0.1:" + port, Files.readString(data.resolve("token")).strip());
  }

  /**
   * A suite of one reconciliation, of a table in {@code shop} with its namesake in {@code copy}.
   */
  static String suite(String name, String table) {
    return """
        name: %s
        reconciliations:
          %s:
            source: {connection: shop, table: %2$s}
            target: {connection: copy, table: %2$s}
            key_columns: [id]
        """
        .formatted(name, table);
  }

  String output() throws IOException {
    return Files.readString(folder.resolve("up.log"));
  }

  String log(String server) throws IOException {
    return Files.readString(data.resolve("logs").resolve(server + ".log"));
  }

  /** The audit service's own database, as its owner. */
  TestDatabase auditDatabase() throws IOException {
    Path home = data.resolve("postgres");
    int auditPort =
        Integer.parseInt(Files.readAllLines(home.resolve("data/postmaster.pid")).get(3).strip());
    return TestDatabase.postgres(
        Loopback.HOST,
        auditPort,
        "postgres",
        PostgresServer.USER,
        Files.readString(home.resolve("password")).strip());
  }

  ProcessHandle process(String server) throws IOException {
    String pid = Files.readString(data.resolve("pids").resolve(server + ".pid")).strip();
    return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
  }

  private static String connection(String name, TestDatabase at, boolean trusted) {
    return CONNECTION.formatted(
        name, trusted, at.host(), at.port(), at.name(), at.user(), at.password());
  }

  /** Also the test of a clean stop. The logs are kept in target/stack-logs. */
  @Override
  public void close() throws Exception {
    List<ProcessHandle> servers = up.children().toList();
    up.destroy();
    eventually("the stack stopped", () -> !up.isAlive());
    alerts.close();
    assertThat(servers).hasSize(7).noneMatch(ProcessHandle::isAlive);
    assertThat(data.resolve("pids")).isEmptyDirectory();
    FileUtils.copyDirectory(data.resolve("logs").toFile(), Path.of("target/stack-logs").toFile());
    FileUtils.deleteDirectory(folder.toFile());
  }

  /** Hands the stack to tests that take it as a parameter, and stops it after the last. */
  static final class Resolver implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == SharedStack.class;
    }

    @Override
    public SharedStack resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .computeIfAbsent(SharedStack.class);
    }
  }
}
