package dev.tieout.audit;

import java.util.Map;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/** Refuses {@code segment.ms}, as MSK Serverless does. The service has to start all the same. */
public class HostedBroker implements CreateTopicPolicy {
  @Override
  public void validate(RequestMetadata request) {
    if (request.topic().startsWith("tieout.") && request.configs().containsKey("segment.ms")) {
      throw new PolicyViolationException("segment.ms cannot be set");
    }
  }

  @Override
  public void configure(Map<String, ?> settings) {}

  @Override
  public void close() {}
}
