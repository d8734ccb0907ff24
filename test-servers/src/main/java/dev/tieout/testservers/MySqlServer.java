package dev.tieout.testservers;

import dev.tieout.localstack.Loopback;
import dev.tieout.localstack.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** MySQL, on a data folder of its own. */
final class MySqlServer extends JdbcServer {
  private static final String USER = "tieout";
  private static final String PASSWORD = "throwaway";

  private final Path installation;
  private final Path folder;

  MySqlServer(Path installation, Path folder) throws IOException, InterruptedException {
    this.installation = installation;
    this.folder = folder;
    Programs.run(command("--initialize-insecure"));
    Files.writeString(
        folder.resolve("login.sql"),
        "CREATE USER %1$s IDENTIFIED BY '%2$s';%nGRANT ALL ON *.* TO %1$s;%n"
            .formatted(USER, PASSWORD));
  }

  static TestDatabase database(int port, String name) {
    String url = "jdbc:mariadb://" + Loopback.HOST + ":" + port + "/" + name;
    return new TestDatabase(
        Loopback.HOST, port, name, USER, PASSWORD, url + "?allowPublicKeyRetrieval=true");
  }

  @Override
  TestDatabase firstDatabase() {
    return database(port(), "mysql");
  }

  @Override
  public String name() {
    return "mysql";
  }

  @Override
  public ProcessBuilder launch() {
    return new ProcessBuilder(
            command(
                "--bind-address=" + Loopback.HOST,
                "--port=" + port(),
                "--socket=" + folder.resolve("socket"),
                "--init-file=" + folder.resolve("login.sql"),
                "--mysqlx=OFF",
                "--character-set-server=utf8mb4",
                // The default mode, except that zero dates are allowed.
                "--sql-mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES",
                "--skip-log-bin",
                "--skip-name-resolve",
                "--performance-schema=OFF",
                "--default-time-zone=-03:30",
                "--innodb-flush-log-at-trx-commit=0"))
        .redirectErrorStream(true);
  }

  private List<String> command(String... options) {
    List<String> command = new ArrayList<>();
    command.add(installation.resolve("bin/mysqld").toString());
    command.add("--no-defaults");
    command.add("--datadir=" + folder.resolve("data"));
    command.add("--user=" + System.getProperty("user.name"));
    command.addAll(List.of(options));
    return command;
  }
}
