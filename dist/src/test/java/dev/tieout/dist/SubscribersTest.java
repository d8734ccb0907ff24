package dev.tieout.dist;

import static dev.tieout.dist.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.InputStream;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedStack.Resolver.class)
class SubscribersTest {
  private record Event(String id, String data) {}

  @Test
  void aMismatchIsPublishedOnKafkaAsACloudEvent(SharedStack stack) throws Exception {
    Properties settings = new Properties();
    try (InputStream file = Files.newInputStream(stack.data.resolve("kafka/client.properties"))) {
      settings.load(file);
    }
    settings.put("group.id", "subscriber");
    settings.put("auto.offset.reset", "earliest");
    String run = stack.api.submit(SharedStack.suite("published", "prices"));

    List<JsonNode> events = new ArrayList<>();
    try (KafkaConsumer<String, String> subscriber =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      subscriber.subscribe(List.of("tieout.mismatches"));
      eventually(
          "the mismatch was published",
          () -> {
            for (ConsumerRecord<String, String> record : subscriber.poll(Duration.ofSeconds(1))) {
              if (record.value().contains(run)) {
                events.add(Api.JSON.readTree(record.value()));
              }
            }
            return !events.isEmpty();
          });
    }

    assertThat(events.get(0).get("specversion").asText()).isEqualTo("1.0");
    assertThat(events.get(0).get("data").findValue("modified").asInt()).isEqualTo(1);
  }

  @Test
  @Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void eventsResumeAfterTheLastOneSeen(SharedStack stack) throws Exception {
    String earlier = stack.api.submit(SharedStack.suite("earlier", "prices"));
    stack.api.awaitReport(earlier);
    String later = stack.api.submit(SharedStack.suite("later", "prices"));
    List<Event> all = eventsUntil(later, "0", stack.api);
    int lastSeen = all.size() - 3;

    List<Event> resumed = eventsUntil(later, all.get(lastSeen).id(), stack.api);

    assertThat(all).anyMatch(event -> event.data().contains(earlier));
    assertThat(resumed).isEqualTo(all.subList(lastSeen + 1, all.size()));
  }

  /** Reads the stream up to the first event about the run. */
  private static List<Event> eventsUntil(String run, String lastEventId, Api api) throws Exception {
    List<Event> events = new ArrayList<>();
    try (Stream<String> stream =
        Api.HTTP
            .send(
                api.request("/events").header("Last-Event-ID", lastEventId).build(),
                BodyHandlers.ofLines())
            .body()) {
      Iterator<String> lines = stream.iterator();
      String id = "";
      String data = "";
      while (events.isEmpty() || !events.get(events.size() - 1).data().contains(run)) {
        String line = lines.next();
        if (line.startsWith("id:")) {
          id = line.substring("id:".length()).strip();
        } else if (line.startsWith("data:")) {
          data = line.substring("data:".length()).strip();
        } else if (line.isEmpty() && !data.isEmpty()) {
          events.add(new Event(id, data));
          data = "";
        }
      }
    }
    return events;
  }
}
