package dev.tieout.core.messages;

import dev.tieout.core.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * JSON on its way to a topic.
 *
 * @param partition null where the key decides
 */
public record Letter(Topic topic, String key, @Nullable Integer partition, String body) {
  private static final int VERSION = 1;

  private record Envelope(int version, @Nullable Message message) {}

  public static Letter of(Message message) {
    Integer partition = message instanceof Message.TaskRequest task ? task.partition() : null;
    String body = Json.write(new Envelope(VERSION, message));
    return new Letter(message.topic(), message.key(), partition, body);
  }

  /** Has Jackson look at every message type now, so that the first run does not wait for that. */
  public static void warmUp() {
    for (Class<?> type : Message.AboutWork.class.getPermittedSubclasses()) {
      Json.MAPPER.readerFor(type);
      Json.MAPPER.writerFor(type);
    }
  }

  /** Reads the body of an internal letter, or throws an unchecked exception. */
  public static Message open(String body) {
    Envelope envelope = Json.read(body, Envelope.class);
    if (envelope.version() != VERSION || envelope.message() == null) {
      throw new IllegalArgumentException("not a message of version " + VERSION);
    }
    return envelope.message();
  }
}
