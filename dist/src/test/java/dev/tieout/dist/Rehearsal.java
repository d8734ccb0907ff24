package dev.tieout.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.localstack.KafkaServer;
import dev.tieout.localstack.Loopback;
import dev.tieout.localstack.Programs;
import dev.tieout.localstack.Server;
import dev.tieout.localstack.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * Runs what containers would run, as child processes. Their settings are the containers' own, but
 * for the addresses and paths that were moved to this machine.
 */
final class Rehearsal implements AutoCloseable {
  private static final String QUICK_COMPILER = "-XX:TieredStopAtLevel=1";
  private static final Path HOME = Path.of(System.getProperty("tieout.home"));
  private static final String KAFKA = HOME + "/servers/kafka/*:" + HOME + "/lib/*";

  private final Path folder;
  private final Map<String, String> moves = new HashMap<>();
  private final Map<String, Integer> ports = new HashMap<>();
  private final List<ServerProcess> processes = new ArrayList<>();

  private record Child(String name, ProcessBuilder launch, BooleanSupplier answers)
      implements Server {
    @Override
    public boolean isLive() {
      return answers.getAsBoolean();
    }

    @Override
    public void askToStop(Process process) {
      process.destroyForcibly();
    }
  }

  Rehearsal(Path folder) {
    this.folder = folder;
  }

  void move(String text, Object replacement) {
    moves.put(text, replacement.toString());
  }

  /** The place on loopback of an address such as {@code kafka:9092}. */
  String place(String address) {
    int port = ports.computeIfAbsent(address, unplaced -> Loopback.freePort());
    move(address, Loopback.HOST + ":" + port);
    return moves.get(address);
  }

  String moved(String setting) {
    String text = setting;
    for (Map.Entry<String, String> move : moves.entrySet()) {
      text = text.replace(move.getKey(), move.getValue());
    }
    assertThat(text)
        .as("names only hosts of this deployment")
        .doesNotContainPattern("(?<![\\w.-])(?!localhost:)[a-z][\\w.-]*:\\d{4,5}\\b");
    return text;
  }

  /** Starts the broker of the installed layout, with settings such as {@code node.id=1}. */
  void startKafka(List<String> settings, String... formatOptions) throws Exception {
    String file = Files.write(folder.resolve("kafka.properties"), settings).toString();
    List<String> format =
        KafkaServer.command(KAFKA, "kafka.tools.StorageTool", "format", "-c", file);
    format.addAll(List.of("-t", "tieout-rehearsal-00000"));
    format.addAll(List.of(formatOptions));
    Programs.run(format);
    // The services wait for it themselves.
    ProcessBuilder launch = new ProcessBuilder(KafkaServer.command(KAFKA, "kafka.Kafka", file));
    start(new Child("kafka", launch, () -> true));
  }

  /** Starts a service that others reach at {@code name:8080}. */
  void startService(String name, Container container) throws IOException {
    place(name + ":8080");
    int port = ports.get(name + ":8080");
    ProcessBuilder launch = command(container, port);
    start(new Child(name, launch, () -> Loopback.answersOk(port, "/q/health/ready")));
  }

  /** For a service that is expected to give up. */
  Outcome runService(Container container) throws Exception {
    return Outcome.of(command(container, Loopback.freePort()));
  }

  void awaitReady() throws InterruptedException {
    for (ServerProcess process : processes) {
      process.awaitReady();
    }
  }

  private ProcessBuilder command(Container container, int port) {
    ProcessBuilder command = new ProcessBuilder(HOME.resolve("bin/tieout-service").toString());
    command.command().addAll(container.arguments());
    command.command().addAll(List.of(QUICK_COMPILER, "-Djava.io.tmpdir=" + folder));
    Map<String, String> environment = command.environment();
    environment.keySet().retainAll(List.of("PATH"));
    container.environment().forEach((name, value) -> environment.put(name, moved(value)));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("QUARKUS_HTTP_HOST", Loopback.HOST);
    environment.put("QUARKUS_HTTP_PORT", Integer.toString(port));
    return command.directory(folder.toFile());
  }

  private void start(Child child) throws IOException {
    child.launch().redirectErrorStream(true);
    processes.add(ServerProcess.start(child, folder.resolve(child.name() + ".log")));
  }

  @Override
  public void close() throws InterruptedException {
    for (ServerProcess process : processes) {
      process.stop();
    }
  }
}
