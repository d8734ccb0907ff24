package dev.tieout.localstack;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A PostgreSQL server that lives in one folder, listens on loopback and asks for a password. */
public final class PostgresServer implements Server {
  public static final String USER = "tieout";

  private static final byte[] SSL_REQUEST =
      ByteBuffer.allocate(8).putInt(8).putShort((short) 1234).putShort((short) 5679).array();

  private final PostgresBuild build;
  private final PostgresAccount account;
  private final Path data;
  private final String password;
  private final List<String> settings;
  private final int port = Loopback.freePort();

  private PostgresServer(
      PostgresBuild build,
      PostgresAccount account,
      Path data,
      String password,
      List<String> settings) {
    this.build = build;
    this.account = account;
    this.data = data;
    this.password = password;
    this.settings = settings;
  }

  /**
   * Prepares the folder on first use.
   *
   * @param embeddedJar the Maven build of PostgreSQL, used where the machine has none that fits
   * @param settings server settings, each as {@code name=value}
   */
  public static PostgresServer in(Path folder, Path embeddedJar, List<String> settings)
      throws IOException, InterruptedException {
    return in(folder, PostgresBuild.installed(), embeddedJar, settings);
  }

  static PostgresServer in(
      Path folder, List<PostgresBuild> installed, Path embeddedJar, List<String> settings)
      throws IOException, InterruptedException {
    Path home = PrivateFiles.folder(folder.toAbsolutePath());
    Path data = home.resolve("data");
    Path passwordFile = home.resolve("password");
    String password = PrivateFiles.secret(passwordFile);
    PostgresBuild build = chooseBuild(data, installed, embeddedJar);
    PostgresAccount account = PostgresAccount.toRun(build, home);
    if (!Files.exists(data)) {
      Path draft = PrivateFiles.draftOf(data);
      account.takeOver(draft);
      Programs.run(
          account.command(
              List.of(
                  build.program("initdb"),
                  "--pgdata=" + draft,
                  "--username=" + USER,
                  "--pwfile=" + passwordFile,
                  "--auth=scram-sha-256",
                  "--encoding=UTF8",
                  "--locale=C")));
      Files.move(draft, data);
    }
    return new PostgresServer(build, account, data, password, settings);
  }

  /** Only the major version that made a data folder can open it. */
  private static PostgresBuild chooseBuild(
      Path data, List<PostgresBuild> installed, Path embeddedJar)
      throws IOException, InterruptedException {
    String madeBy = Files.exists(data) ? Files.readString(data.resolve("PG_VERSION")).strip() : "";
    Predicate<PostgresBuild> fits =
        build -> madeBy.isEmpty() || madeBy.equals(Integer.toString(build.majorVersion()));
    for (PostgresBuild build : installed) {
      if (fits.test(build)) {
        return build;
      }
    }
    PostgresBuild embedded = EmbeddedPostgres.unpack(embeddedJar, data.resolveSibling("embedded"));
    if (fits.test(embedded)) {
      return embedded;
    }
    throw new StackException(
        "%s was made by PostgreSQL %s, which is not installed. Install that version, or use another data folder."
            .formatted(data, madeBy));
  }

  public int port() {
    return port;
  }

  public int majorVersion() {
    return build.majorVersion();
  }

  public String password() {
    return password;
  }

  public String jdbcUrl(String database) {
    return "jdbc:postgresql://" + Loopback.HOST + ":" + port + "/" + database;
  }

  @Override
  public String name() {
    return "postgres";
  }

  @Override
  public ProcessBuilder launch() {
    List<String> command = new ArrayList<>();
    command.addAll(List.of(build.program("postgres"), "-D", data.toString()));
    command.addAll(List.of("-h", Loopback.HOST, "-p", Integer.toString(port)));
    command.add("--unix_socket_directories=");
    settings.forEach(setting -> command.add("--" + setting));
    ProcessBuilder builder = Programs.builder(account.command(command));
    // On macOS the postmaster refuses to start without a valid locale.
    builder.environment().put("LC_ALL", "C");
    return builder;
  }

  @Override
  public boolean isLive() {
    return Loopback.replies(port, SSL_REQUEST);
  }

  @Override
  public boolean isReady() {
    try {
      return isLive()
          && Files.readString(data.resolve("postmaster.pid")).strip().endsWith("\nready");
    } catch (IOException notYetWritten) {
      return false;
    }
  }

  /** SIGINT is the fast shutdown. SIGTERM would wait for every client to leave. */
  @Override
  public void askToStop(Process process) throws InterruptedException {
    Programs.succeeds(List.of("sh", "-c", "kill -INT " + process.pid()));
  }
}
