package dev.tieout.localstack;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The folder that tieout is installed in, and where the stack's programs lie in it. */
record Installation(Path home) {
  void requireStack() {
    if (!Files.isDirectory(home.resolve("services"))) {
      throw new StackException("the services are not installed in " + home);
    }
  }

  Path serviceJar(String service) {
    return home.resolve("services").resolve(service).resolve("quarkus-run.jar");
  }

  Path drivers() {
    return home.resolve("drivers");
  }

  Path embeddedPostgres() {
    return home.resolve("servers/embedded-postgres.jar");
  }

  /** The libraries that Kafka shares with the command line are in lib/ only. */
  String kafkaClassPath() {
    return home.resolve("servers/kafka/*") + File.pathSeparator + home.resolve("lib/*");
  }

  /** This Java, set up for one of many JVMs on a small machine. */
  static List<String> java(int heapMegabytes) {
    return new ArrayList<>(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx" + heapMegabytes + "m",
            "-XX:+UseSerialGC",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:-UsePerfData",
            "-Dfile.encoding=UTF-8"));
  }
}
