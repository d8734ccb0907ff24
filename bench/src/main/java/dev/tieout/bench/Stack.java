package dev.tieout.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.localstack.Loopback;
import dev.tieout.localstack.PostgresServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** A {@code tieout up} of the benchmark's own. */
final class Stack implements AutoCloseable {
  private final Workshop workshop;
  private final int port = Loopback.freePort();
  private final Path data;
  private final Process process;

  Stack(Workshop workshop, String connections, int workers) throws IOException {
    this.workshop = workshop;
    Path folder = workshop.newFolder();
    Path file = Files.writeString(folder.resolve("connections.yaml"), connections);
    data = folder.resolve("data");
    process =
        new ProcessBuilder(
                Command.TIEOUT,
                "up",
                "--connections=" + file,
                "--data=" + data,
                "--port=" + port,
                "--workers=" + workers)
            .redirectErrorStream(true)
            .start();
    BufferedReader output = process.inputReader(UTF_8);
    Workshop.check(output.lines().anyMatch(line -> line.contains("is ready")), "the stack starts");
  }

  Path data() {
    return data;
  }

  String url() {
    return "http://" + Loopback.HOST + ":" + port;
  }

  String token() throws IOException {
    return Files.readString(data.resolve("token")).strip();
  }

  Connection connectToAuditDatabase() throws IOException, SQLException {
    String auditPort = Files.readAllLines(data.resolve("postgres/data/postmaster.pid")).get(3);
    String password = Files.readString(data.resolve("postgres/password")).strip();
    String url = "jdbc:postgresql://" + Loopback.HOST + ":" + auditPort + "/postgres";
    return DriverManager.getConnection(url, PostgresServer.USER, password);
  }

  /** Returns the seconds that the change took. */
  double setWorkers(int count) throws IOException, InterruptedException {
    return Command.seconds(
        workshop.newFolder(), "output.txt", "workers", Integer.toString(count), "--data=" + data);
  }

  Command command(String suite) throws IOException {
    return new Command(
        workshop, suite, List.of("--server", url()), Map.of("TIEOUT_TOKEN", token()));
  }

  @Override
  public void close() {
    process.toHandle().destroy();
    process.onExit().join();
  }
}
