package dev.tieout.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.Topic;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.logging.Log;
import jakarta.inject.Singleton;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Opens records for a handler. One that cannot be handled must not stop its channel. */
@Singleton
public final class Inbox {
  private final Publisher publisher;
  private final Counter deadLetters;

  Inbox(Publisher publisher, MeterRegistry metrics) {
    this.publisher = publisher;
    this.deadLetters = metrics.counter("tieout.dead.letters");
  }

  /** Hands the record's message to the handler, or the record to the dead letters. */
  public void deliver(ConsumerRecord<String, String> record, Consumer<Message> handler) {
    String runId = "";
    try {
      Message message = open(record.value());
      if (message instanceof Message.AboutWork about) {
        runId = about.work().runId();
      }
      RunLog.within(runId, () -> handler.accept(message));
    } catch (RuntimeException e) {
      RunLog.within(runId, () -> bury(record, e));
    }
  }

  private Message open(String body) {
    try {
      return Letter.open(body);
    } catch (RuntimeException e) {
      Letter.refusalOf(body).ifPresent(publisher::send);
      throw e;
    }
  }

  private void bury(ConsumerRecord<String, String> record, RuntimeException cause) {
    String origin = record.topic() + "/" + record.partition() + "/" + record.offset();
    String reason = RunLog.withoutData(cause);
    ProducerRecord<String, String> letter =
        new ProducerRecord<>(Topic.DEAD_LETTERS.kafkaName(), record.key(), record.value());
    letter.headers().add("origin", origin.getBytes(UTF_8)).add("reason", reason.getBytes(UTF_8));
    publisher.send(letter);
    deadLetters.increment();
    Log.errorf("moved %s to the dead letters: %s", origin, reason);
  }
}
