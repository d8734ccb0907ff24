package dev.tieout.backend;

import dev.tieout.core.messages.Topic;
import io.quarkus.logging.Log;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicExistsException;

/** Waits for Kafka and creates the topics that it lacks, before any channel opens. */
@Singleton
final class Topics {
  static final int MAX_MESSAGE_BYTES = 8 * 1024 * 1024;

  void create(
      @Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE + 1) StartupEvent start,
      @Identifier("default-kafka-broker") Map<String, Object> broker)
      throws InterruptedException {

    Map<String, Object> settings = new HashMap<>(broker);
    settings.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 10_000);
    settings.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, 10_000);
    try (Admin admin = unlessMisconfigured(() -> Admin.create(settings))) {
      while (!createMissing(admin)) {
        Thread.sleep(250);
      }
    }
  }

  static <T> T unlessMisconfigured(Supplier<T> client) {
    try {
      return client.get();
    } catch (KafkaException e) {
      throw new ConfigurationException("check the KAFKA_ settings: " + reason(e));
    }
  }

  private static String reason(KafkaException problem) {
    Throwable cause = Objects.requireNonNullElse(problem.getCause(), problem);
    // The login's parser quotes what it cannot read, which may be the password.
    return cause instanceof KafkaException
            && !(cause.getCause() instanceof IllegalArgumentException)
        ? "" + cause.getMessage()
        : "KAFKA_SASL_JAAS_CONFIG is missing or malformed";
  }

  private static boolean createMissing(Admin admin) throws InterruptedException {
    try {
      Set<String> existing = admin.listTopics().names().get();
      List<Topic> missing =
          Arrays.stream(Topic.values())
              .filter(topic -> !existing.contains(topic.kafkaName()))
              .toList();
      try {
        create(admin, missing, true);
      } catch (ExecutionException e) {
        // Some hosted brokers, such as MSK Serverless, size their own segments and refuse the
        // setting.
        if (!(e.getCause() instanceof InvalidConfigurationException
            || e.getCause() instanceof PolicyViolationException
            || e.getCause() instanceof InvalidRequestException)) {
          throw e;
        }
        create(admin, missing, false);
      }
      return true;
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      if (cause instanceof RetriableException) {
        Log.infof("waiting for Kafka: %s", cause.getMessage());
      } else if (!(cause instanceof TopicExistsException)) {
        throw new ConfigurationException("Kafka refused this service: " + cause.getMessage());
      }
      return false;
    }
  }

  private static void create(Admin admin, List<Topic> topics, boolean withSegmentTime)
      throws ExecutionException, InterruptedException {
    admin
        .createTopics(topics.stream().map(topic -> describe(topic, withSegmentTime)).toList())
        .all()
        .get();
  }

  private static NewTopic describe(Topic topic, boolean withSegmentTime) {
    String retention = Long.toString(topic.retention().toMillis());
    Map<String, String> settings = new HashMap<>();
    settings.put(TopicConfig.RETENTION_MS_CONFIG, retention);
    settings.put(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, Integer.toString(MAX_MESSAGE_BYTES));
    if (withSegmentTime) {
      // Kafka deletes only closed segments.
      settings.put(TopicConfig.SEGMENT_MS_CONFIG, retention);
    }
    return new NewTopic(topic.kafkaName(), Optional.of(topic.partitions()), Optional.empty())
        .configs(settings);
  }
}
