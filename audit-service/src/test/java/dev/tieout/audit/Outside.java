package dev.tieout.audit;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.backend.Publisher;
import dev.tieout.core.json.Json;
import dev.tieout.core.messages.RunRequest;
import dev.tieout.core.messages.Topic;
import io.smallrye.common.annotation.Identifier;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.eclipse.microprofile.config.ConfigProvider;

/** The audit service as the gateway, the workers and subscribers meet it. */
@Singleton
public class Outside {
  public static final Duration PATIENCE = Duration.ofSeconds(90);

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @Inject Publisher publisher;

  @Inject
  @Identifier("default-kafka-broker")
  Map<String, Object> broker;

  public HttpRequest.Builder request(String path) {
    int port = ConfigProvider.getConfig().getValue("quarkus.http.test-port", Integer.class);
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
        .header("Authorization", "Bearer " + Servers.TOKEN);
  }

  public <T> HttpResponse<T> send(HttpRequest.Builder request, HttpResponse.BodyHandler<T> body) {
    try {
      return http.send(request.build(), body);
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  public HttpResponse<String> get(String path) {
    return send(request(path), HttpResponse.BodyHandlers.ofString());
  }

  public JsonNode json(String path) {
    return Json.read(get(path).body(), JsonNode.class);
  }

  public HttpResponse<String> post(String path, Object body) {
    return send(
        request(path)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(Json.write(body))),
        HttpResponse.BodyHandlers.ofString());
  }

  public String submit(RunRequest run) {
    return Json.read(post("/internal/runs", run).body(), JsonNode.class).get("run_id").asText();
  }

  /** Plays a whole run through Kafka, and gives its id once it has ended. */
  public String complete(Recording recording) {
    String runId = submit(recording.request(null, ""));
    recording.messages(runId).forEach(publisher::send);
    get("/api/v1/runs/" + runId + "?wait=90s");
    return runId;
  }

  /** Has Kafka refuse every record for the topic, until the result is closed. */
  public AutoCloseable denyWriting(Topic topic) throws Exception {
    ResourcePattern resource =
        new ResourcePattern(ResourceType.TOPIC, topic.kafkaName(), PatternType.LITERAL);
    List<AclBinding> rules =
        List.of(
            new AclBinding(
                resource,
                new AccessControlEntry("User:*", "*", AclOperation.ALL, AclPermissionType.ALLOW)),
            new AclBinding(
                resource,
                new AccessControlEntry("User:*", "*", AclOperation.WRITE, AclPermissionType.DENY)));
    Admin admin = Admin.create(broker);
    Callable<Integer> inForce =
        () -> admin.describeAcls(rules.get(1).toFilter()).values().get().size();
    admin.createAcls(rules).all().get();
    await().atMost(PATIENCE).until(inForce, count -> count == 1);
    return () -> {
      admin.deleteAcls(List.of(rules.get(1).toFilter())).all().get();
      await().atMost(PATIENCE).until(inForce, count -> count == 0);
      admin.close();
    };
  }

  /** Waits until the topic holds as many records that match, and gives all that do. */
  public List<ConsumerRecord<String, String>> read(
      Topic topic, int count, Predicate<String> matches) {
    try (KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(broker, new StringDeserializer(), new StringDeserializer())) {
      consumer.assign(
          IntStream.range(0, topic.partitions())
              .mapToObj(partition -> new TopicPartition(topic.kafkaName(), partition))
              .toList());
      consumer.seekToBeginning(consumer.assignment());
      List<ConsumerRecord<String, String>> found = new ArrayList<>();
      await()
          .atMost(PATIENCE)
          .pollInSameThread()
          .until(
              () -> {
                for (ConsumerRecord<String, String> record :
                    consumer.poll(Duration.ofMillis(100))) {
                  if (matches.test(record.value())) {
                    found.add(record);
                  }
                }
                return found.size() >= count;
              });
      return found;
    }
  }
}
