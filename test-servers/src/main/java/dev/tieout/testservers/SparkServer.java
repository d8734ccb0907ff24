package dev.tieout.testservers;

import dev.tieout.localstack.Loopback;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Spark's Thrift server in one process. Its defaults are the least helpful that users may meet. */
final class SparkServer extends JdbcServer {
  private static final List<String> SETTINGS =
      List.of(
          "spark.master=local[2]",
          "spark.ui.enabled=false",
          "spark.sql.shuffle.partitions=1",
          "spark.driver.host=" + Loopback.HOST,
          "spark.driver.memory=2g",
          "spark.driver.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m",
          "spark.log.level=ERROR");

  private final Path home;
  private final Path folder;

  SparkServer(Path home, Path folder) {
    this.home = home;
    this.folder = folder;
  }

  static TestDatabase database(int port, String name) {
    String url = "jdbc:hive2://" + Loopback.HOST + ":" + port + "/" + name;
    return new TestDatabase(Loopback.HOST, port, name, "tieout", "", url);
  }

  /** One of Spark's programs, which keeps to the folder and to loopback. */
  static ProcessBuilder program(Path home, String name, Path folder, String... settings) {
    ProcessBuilder program = new ProcessBuilder(home.resolve("bin").resolve(name).toString());
    Stream.of(SETTINGS, List.of("spark.local.dir=" + folder), List.of(settings))
        .flatMap(List::stream)
        .forEach(setting -> program.command().addAll(List.of("--conf", setting)));
    program.environment().put("SPARK_HOME", home.toString());
    program.environment().put("SPARK_LOCAL_IP", Loopback.HOST);
    program.environment().put("JAVA_HOME", System.getProperty("java.home"));
    program.environment().put("LC_ALL", "C.UTF-8");
    return program.directory(folder.toFile());
  }

  @Override
  TestDatabase firstDatabase() {
    return database(port(), "default");
  }

  @Override
  public String name() {
    return "spark";
  }

  @Override
  public ProcessBuilder launch() {
    ProcessBuilder submit =
        program(
            home,
            "spark-submit",
            folder,
            "spark.sql.ansi.enabled=false",
            "spark.sql.session.timeZone=Asia/Kathmandu");
    submit
        .command()
        .addAll(
            List.of(
                "--class",
                "org.apache.spark.sql.hive.thriftserver.HiveThriftServer2",
                "spark-internal",
                "--hiveconf",
                "hive.server2.thrift.bind.host=" + Loopback.HOST,
                "--hiveconf",
                "hive.server2.thrift.port=" + port()));
    return submit.redirectErrorStream(true);
  }
}
