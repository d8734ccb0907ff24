package dev.tieout.testservers;

import dev.tieout.localstack.EmbeddedPostgres;
import dev.tieout.localstack.Loopback;
import dev.tieout.localstack.PostgresServer;
import dev.tieout.localstack.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A server and its replica, as child processes of the caller's own. */
public record Replication(TestServer primary, TestServer replica) {
  /** A streaming standby, which starts from a copy of its primary's new data folder. */
  public static Replication ofPostgres() {
    try {
      Path copy = Files.createTempDirectory("tieout-standby-");
      PostgresServer primary =
          TestServers.start(
              folder -> {
                PostgresServer server =
                    PostgresServer.in(
                        folder.resolve("postgres"),
                        EmbeddedPostgres.onClassPath(),
                        List.of("fsync=off"));
                Programs.run(
                    List.of("cp", "-Rp", folder.resolve("postgres").toString(), copy.toString()));
                return server;
              });
      String source =
          "primary_conninfo=host=%s port=%d user=%s password=%s"
              .formatted(Loopback.HOST, primary.port(), PostgresServer.USER, primary.password());
      PostgresServer standby =
          TestServers.start(
              folder -> {
                Programs.run(List.of("mv", copy.resolve("postgres").toString(), folder.toString()));
                Files.createFile(folder.resolve("postgres/data/standby.signal"));
                return PostgresServer.in(
                    folder.resolve("postgres"),
                    EmbeddedPostgres.onClassPath(),
                    List.of("fsync=off", source));
              });
      Files.delete(copy);
      return new Replication(TestServers.serving(primary), TestServers.serving(standby));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The replica takes the primary's login too. */
  public static Replication ofMariaDb() {
    TestServers.requireMariaDb();
    TestServer primary = TestServers.startMariaDb(List.of("--server-id=1", "--log-bin"));
    TestServer replica = TestServers.startMariaDb(List.of("--server-id=2"));
    TestDatabase source = primary.databaseNamed().apply("mysql");
    replica
        .databaseNamed()
        .apply("mysql")
        .execute(
            "CHANGE MASTER TO MASTER_HOST = '%s', MASTER_PORT = %d, MASTER_USER = '%s', MASTER_PASSWORD = '%s'"
                .formatted(source.host(), source.port(), source.user(), source.password()),
            "SET PASSWORD = PASSWORD('" + source.password() + "')",
            "START SLAVE");
    TestDatabase own = replica.databaseNamed().apply("mysql");
    return new Replication(
        primary,
        new TestServer(
            name ->
                TestDatabase.mariaDb(own.host(), own.port(), name, own.user(), source.password()),
            "mysql",
            ""));
  }
}
