package dev.tieout.audit.outbox;

import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.Topic;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** A letter that Kafka is not yet known to have. */
@Entity
@Table(name = "outbox")
class PendingLetter extends PanacheEntityBase {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  long id;

  @Enumerated(EnumType.STRING)
  Topic topic;

  String recordKey;
  @Nullable Integer recordPartition;
  String body;

  PendingLetter() {}

  PendingLetter(Letter letter) {
    topic = letter.topic();
    recordKey = letter.key();
    recordPartition = letter.partition();
    body = letter.body();
  }

  Letter letter() {
    return new Letter(topic, recordKey, recordPartition, body);
  }
}
