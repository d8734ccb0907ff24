package dev.tieout.localstack;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** One Kafka node in KRaft mode that lives in one folder and asks for a password. */
public final class KafkaServer implements Server {
  private static final String CLUSTER_ID = "tieout-local-stack-000";
  private static final String LOGIN_MODULE =
      "org.apache.kafka.common.security.plain.PlainLoginModule";

  private static final List<String> JAVA_OPTIONS =
      List.of(
          "-Xmx384m",
          "-XX:+UseSerialGC",
          "-XX:+ExitOnOutOfMemoryError",
          "-XX:-UsePerfData",
          "-XX:TieredStopAtLevel=1",
          "-Dfile.encoding=UTF-8",
          "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
          "-Dorg.slf4j.simpleLogger.showDateTime=true",
          "-Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd HH:mm:ss");

  /** The one request that Kafka answers before a login. */
  private static final byte[] API_VERSIONS_REQUEST =
      ByteBuffer.allocate(14).putInt(10).putShort((short) 18).array();

  private static final String SETTINGS =
      """
      process.roles=broker,controller
      node.id=1
      controller.quorum.voters=1@%1$s:%3$s
      controller.listener.names=CONTROLLER
      inter.broker.listener.name=BROKER
      listeners=BROKER://%1$s:%2$s,CONTROLLER://%1$s:%3$s
      listener.security.protocol.map=BROKER:SASL_PLAINTEXT,CONTROLLER:SASL_PLAINTEXT
      sasl.enabled.mechanisms=PLAIN
      sasl.mechanism.inter.broker.protocol=PLAIN
      sasl.mechanism.controller.protocol=PLAIN
      listener.name.broker.plain.sasl.jaas.config=%4$s
      listener.name.controller.plain.sasl.jaas.config=%4$s
      auto.create.topics.enable=false
      group.initial.rebalance.delay.ms=0
      offsets.topic.num.partitions=1
      offsets.topic.replication.factor=1
      transaction.state.log.replication.factor=1
      transaction.state.log.min.isr=1
      log.cleaner.dedupe.buffer.size=8388608
      """;

  private final String classPath;
  private final Path settingsFile;
  private final String password;
  private final int port = Loopback.freePort();

  private KafkaServer(String classPath, Path settingsFile, String password) {
    this.classPath = classPath;
    this.settingsFile = settingsFile;
    this.password = password;
  }

  /** Prepares the folder, and writes {@code client.properties} in it for subscribers. */
  public static KafkaServer in(Path folder, String classPath)
      throws IOException, InterruptedException {
    PrivateFiles.folder(folder);
    KafkaServer server =
        new KafkaServer(
            classPath,
            folder.resolve("server.properties"),
            PrivateFiles.secret(folder.resolve("password")));
    Path data = folder.resolve("data");
    if (!Files.exists(data)) {
      Path draft = PrivateFiles.draftOf(data);
      server.writeSettings(draft);
      String settings = server.settingsFile.toString();
      Programs.run(
          command(
              classPath, "kafka.tools.StorageTool", "format", "-t", CLUSTER_ID, "-c", settings));
      Files.move(draft, data);
    }
    server.writeSettings(data);
    PrivateFiles.write(
        folder.resolve("client.properties"), propertiesFile(server.clientSettings()));
    return server;
  }

  public Map<String, String> clientSettings() {
    return Map.of(
        "bootstrap.servers",
        Loopback.HOST + ":" + port,
        "security.protocol",
        "SASL_PLAINTEXT",
        "sasl.mechanism",
        "PLAIN",
        "sasl.jaas.config",
        login() + ";");
  }

  @Override
  public String name() {
    return "kafka";
  }

  @Override
  public ProcessBuilder launch() {
    return Programs.builder(command(classPath, "kafka.Kafka", settingsFile.toString()));
  }

  @Override
  public boolean isLive() {
    return Loopback.replies(port, API_VERSIONS_REQUEST);
  }

  private void writeSettings(Path data) throws IOException {
    String accounts = "%s user_tieout=\"%s\";".formatted(login(), password);
    PrivateFiles.write(
        settingsFile,
        SETTINGS.formatted(Loopback.HOST, port, Loopback.freePort(), accounts)
            + propertiesFile(Map.of("log.dirs", data.toString())));
  }

  private String login() {
    return "%s required username=\"tieout\" password=\"%s\"".formatted(LOGIN_MODULE, password);
  }

  /** The command that runs one of Kafka's programs on this Java. */
  public static List<String> command(String classPath, String... mainClassAndArguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JAVA_OPTIONS);
    command.addAll(List.of("-cp", classPath));
    command.addAll(List.of(mainClassAndArguments));
    return command;
  }

  /** Kafka reads these files as Latin-1; the stream form escapes whatever lies outside it. */
  private static String propertiesFile(Map<String, String> settings) throws IOException {
    Properties properties = new Properties();
    properties.putAll(settings);
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    properties.store(text, null);
    return text.toString(StandardCharsets.ISO_8859_1);
  }
}
