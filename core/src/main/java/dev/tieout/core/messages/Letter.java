package dev.tieout.core.messages;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.tieout.core.json.Json;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * JSON on its way to a topic.
 *
 * @param partition null where the key decides
 */
public record Letter(Topic topic, String key, @Nullable Integer partition, String body) {
  private static final int VERSION = 2;

  /**
   * A setting or a count that a later tieout added may decide a verdict, so none is passed over.
   */
  private static final ObjectReader STRICT =
      Json.MAPPER.readerFor(Envelope.class).with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private record Envelope(int version, @Nullable Message message) {}

  public static Letter of(Message message) {
    Integer partition = message instanceof Message.TaskRequest task ? task.partition() : null;
    String body = Json.write(new Envelope(VERSION, message));
    return new Letter(message.topic(), message.key(), partition, body);
  }

  /** The answer to a letter that does not open, if its work cannot go on without it. */
  public static Optional<Message> refusalOf(String body) {
    try {
      JsonNode message = Json.MAPPER.readTree(body).path("message");
      if (!message
          .path("type")
          .asText()
          .matches("(plan|task)_request|plan_made|page_found|task_done")) {
        return Optional.empty();
      }
      return Optional.ofNullable(Json.MAPPER.treeToValue(message.get("work"), WorkId.class))
          .map(
              work ->
                  new Message.PlanFailed(
                      work,
                      "a service did not understand all of this run's plan or results; run one version of tieout in every service"));
    } catch (JsonProcessingException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** Reads the body of an internal letter, or throws an unchecked exception. */
  public static Message open(String body) {
    Envelope envelope = Uncheck.get(() -> STRICT.readValue(body));
    if (envelope.version() != VERSION || envelope.message() == null) {
      throw new IllegalArgumentException("not a message of version " + VERSION);
    }
    return envelope.message();
  }
}
