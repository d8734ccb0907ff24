package dev.tieout.testservers;

import dev.tieout.localstack.Loopback;
import dev.tieout.localstack.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** The machine's MariaDB, on a data folder of its own. */
final class MariaDbServer extends JdbcServer {
  static final List<String> OPTIONS =
      List.of(
          "--character-set-server=utf8mb4",
          "--default-time-zone=-03:30",
          "--innodb-flush-log-at-trx-commit=0",
          "--max-connections=300");

  private static final List<Path> SYSTEM_FOLDERS =
      List.of(Path.of("/usr/sbin"), Path.of("/usr/libexec"));
  private static final String USER = "tieout";
  private static final String RUN_AS = "--user=" + System.getProperty("user.name");

  private final Path folder;
  private final List<String> options;

  private final String password = UUID.randomUUID().toString();

  MariaDbServer(Path folder, List<String> options) throws IOException, InterruptedException {
    this.folder = folder;
    this.options = options;
    Programs.run(
        List.of(
            program("mariadb-install-db"),
            "--no-defaults",
            "--datadir=" + folder.resolve("data"),
            RUN_AS,
            "--skip-test-db"));
    Files.writeString(
        folder.resolve("login.sql"),
        "GRANT ALL ON *.* TO '%s'@'%%' IDENTIFIED BY '%s' WITH GRANT OPTION;%n"
            .formatted(USER, password));
  }

  static boolean isInstalled() {
    return !Programs.find("mariadbd", SYSTEM_FOLDERS).isEmpty();
  }

  private static String program(String name) {
    return Programs.find(name, SYSTEM_FOLDERS).get(0).toString();
  }

  TestDatabase database(String name) {
    return TestDatabase.mariaDb(Loopback.HOST, port(), name, USER, password);
  }

  @Override
  public String name() {
    return "mariadb";
  }

  @Override
  public ProcessBuilder launch() {
    ProcessBuilder command =
        new ProcessBuilder(
            program("mariadbd"),
            "--no-defaults",
            "--datadir=" + folder.resolve("data"),
            RUN_AS,
            "--bind-address=" + Loopback.HOST,
            "--port=" + port(),
            "--socket=" + folder.resolve("socket"),
            "--init-file=" + folder.resolve("login.sql"),
            "--skip-name-resolve");
    command.command().addAll(OPTIONS);
    command.command().addAll(options);
    return command.redirectErrorStream(true);
  }

  @Override
  TestDatabase firstDatabase() {
    return database("mysql");
  }
}
