package dev.tieout.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.Message;
import io.quarkus.logging.Log;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends to any topic, in the order of the calls. What Kafka refuses fails at once, and alone. */
@Singleton
public final class Publisher {
  private static final byte[] CLOUD_EVENT = "application/cloudevents+json".getBytes(UTF_8);

  private final KafkaProducer<String, String> producer;

  Publisher(@Identifier("default-kafka-broker") Map<String, Object> broker) {
    Map<String, Object> settings = new HashMap<>(broker);
    settings.put(ProducerConfig.ACKS_CONFIG, "all");
    settings.put(ProducerConfig.LINGER_MS_CONFIG, 0);
    settings.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Topics.MAX_MESSAGE_BYTES);
    settings.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 3_000);
    settings.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 15_000);
    settings.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 20_000);
    producer =
        Topics.unlessMisconfigured(
            () -> new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer()));
  }

  /** Completes when Kafka has the letter, and fails within half a minute if it does not. */
  public CompletableFuture<Void> post(Letter letter) {
    return post(recordOf(letter));
  }

  /** Returns when Kafka has the message, however long it is away. */
  public void send(Message message) {
    send(recordOf(Letter.of(message)));
  }

  void send(ProducerRecord<String, String> record) {
    while (true) {
      try {
        post(record).join();
        return;
      } catch (CompletionException e) {
        if (!(e.getCause() instanceof RetriableException unreachable)) {
          throw e;
        }
        Log.warnf("waiting for Kafka: %s", unreachable.getMessage());
      }
    }
  }

  @PreDestroy
  void close() {
    producer.close(Duration.ofSeconds(2));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback says the same.
  private CompletableFuture<Void> post(ProducerRecord<String, String> record) {
    CompletableFuture<Void> stored = new CompletableFuture<>();
    try {
      producer.send(
          record,
          (place, failure) -> {
            if (failure == null) {
              stored.complete(null);
            } else {
              stored.completeExceptionally(failure);
            }
          });
    } catch (KafkaException | IllegalStateException e) {
      stored.completeExceptionally(e);
    }
    return stored;
  }

  private static ProducerRecord<String, String> recordOf(Letter letter) {
    ProducerRecord<String, String> record =
        new ProducerRecord<>(
            letter.topic().kafkaName(), letter.partition(), letter.key(), letter.body());
    if (letter.topic().isPublic()) {
      record.headers().add("content-type", CLOUD_EVENT);
    }
    return record;
  }
}
