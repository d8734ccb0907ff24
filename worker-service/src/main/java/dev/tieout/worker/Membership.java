package dev.tieout.worker;

import io.smallrye.common.annotation.Identifier;
import io.smallrye.reactive.messaging.kafka.KafkaConsumerRebalanceListener;
import jakarta.inject.Singleton;
import java.util.Collection;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** This worker's place among the others. It is ready once Kafka has given it its share of tasks. */
@Singleton
@Readiness
@Identifier("membership")
final class Membership implements KafkaConsumerRebalanceListener, HealthCheck {
  private final WorkerService worker;
  private volatile boolean joined;

  Membership(WorkerService worker) {
    this.worker = worker;
  }

  /** A worker may hold every task that is out, and one that joins would then find none. */
  @Override
  public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> share) {
    worker.releaseWaitingTasks();
    joined = true;
  }

  @Override
  public HealthCheckResponse call() {
    return HealthCheckResponse.named("joined the workers").status(joined).build();
  }
}
