package dev.tieout.testservers;

import dev.tieout.localstack.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** One Trino node, with a catalog in memory and the generated tables of TPC-H. */
final class TrinoServer extends JdbcServer {
  private final Path installation;
  private final Path home;
  private final Path folder;

  TrinoServer(Path installation, Path folder) throws IOException {
    this.installation = installation;
    this.home = installation.resolve("opt/trino-server");
    this.folder = folder;
    Path plugins = Files.createDirectory(folder.resolve("plugin"));
    Path catalogs = Files.createDirectories(folder.resolve("etc/catalog"));
    for (String name : new String[] {"memory", "tpch"}) {
      Files.createSymbolicLink(plugins.resolve(name), home.resolve("plugin").resolve(name));
      Files.writeString(catalogs.resolve(name + ".properties"), "connector.name=" + name);
    }
    Files.writeString(
        folder.resolve("etc/config.properties"),
        """
        node.environment=test
        node.bind-ip=%1$s
        node.internal-address=%1$s
        http-server.http.port=%2$s
        http-server.log.enabled=false
        discovery.uri=http://%1$s:%2$s
        """
            .formatted(Loopback.HOST, port()));
  }

  static TestDatabase schema(int port, String name) {
    String url = "jdbc:trino://" + Loopback.HOST + ":" + port + "/memory/" + name;
    return new TestDatabase(Loopback.HOST, port, name, "tieout", "", url);
  }

  @Override
  TestDatabase firstDatabase() {
    return schema(port(), "default");
  }

  @Override
  String firstQuery() {
    return "SELECT name FROM tpch.tiny.region";
  }

  @Override
  public String name() {
    return "trino";
  }

  @Override
  public ProcessBuilder launch() {
    return new ProcessBuilder(
            installation.resolve("bin/java").toString(),
            "-Xmx2g",
            "-XX:TieredStopAtLevel=1",
            "-XX:ReservedCodeCacheSize=256m",
            "-Duser.timezone=Asia/Kathmandu",
            "-Dconfig=etc/config.properties",
            "-cp",
            home.resolve("lib") + "/*",
            "io.trino.server.TrinoServer")
        .directory(folder.toFile())
        .redirectErrorStream(true);
  }
}
