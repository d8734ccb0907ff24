package dev.tieout.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.Topic;
import io.quarkus.logging.Log;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RetriableException;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Emitter;
import org.eclipse.microprofile.reactive.messaging.OnOverflow;

/** Sends to any topic, in the order of the calls. */
@Singleton
public final class Publisher {
  private static final byte[] CLOUD_EVENT = "application/cloudevents+json".getBytes(UTF_8);

  private final Emitter<ProducerRecord<String, String>> emitter;

  // Every caller waits for what it sent, which bounds the buffer.
  Publisher(
      @Channel("letters") @OnOverflow(OnOverflow.Strategy.UNBOUNDED_BUFFER)
          Emitter<ProducerRecord<String, String>> emitter) {
    this.emitter = emitter;
  }

  /** Completes when Kafka has the letter. */
  public CompletableFuture<Void> post(Letter letter) {
    return emitter.send(recordOf(letter)).toCompletableFuture();
  }

  /** Returns when Kafka has the message, however long it is away. */
  public void send(Message message) {
    send(recordOf(Letter.of(message)));
  }

  void send(ProducerRecord<String, String> record) {
    while (true) {
      try {
        emitter.send(record).toCompletableFuture().join();
        return;
      } catch (CompletionException e) {
        if (!(e.getCause() instanceof RetriableException unreachable)) {
          throw e;
        }
        Log.warnf("waiting for Kafka: %s", unreachable.getMessage());
      }
    }
  }

  private static ProducerRecord<String, String> recordOf(Letter letter) {
    ProducerRecord<String, String> record =
        new ProducerRecord<>(
            letter.topic().kafkaName(), letter.partition(), letter.key(), letter.body());
    if (letter.topic() == Topic.MISMATCHES || letter.topic() == Topic.RUN_EVENTS) {
      record.headers().add("content-type", CLOUD_EVENT);
    }
    return record;
  }
}
