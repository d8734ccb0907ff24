package dev.tieout.audit.runs;

import dev.tieout.audit.store.DatabaseProbe;
import dev.tieout.backend.Inbox;
import dev.tieout.backend.RunLog;
import dev.tieout.core.messages.Message;
import io.quarkus.logging.Log;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Stores each message before its offset is committed, waiting out any outage of the database. */
@Singleton
public class ResultListener {
  private static final int TRIES = 4;
  private static final Duration PAUSE = Duration.ofMillis(500);

  @Inject Inbox inbox;
  @Inject Assembler assembler;
  @Inject Event<Message.Reply> replies;
  @Inject DatabaseProbe database;

  @Incoming("results")
  @Blocking
  public void onResult(ConsumerRecord<String, String> record) {
    inbox.deliver(record, this::storePatiently);
  }

  private void storePatiently(Message message) {
    int failures = 0;
    while (true) {
      try {
        store(message);
        return;
      } catch (RuntimeException e) {
        if (database.isReachable() && ++failures == TRIES) {
          throw e;
        }
        Log.warnf("cannot store a message yet: %s", RunLog.withoutData(e));
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }

  private void store(Message message) {
    if (message instanceof Message.Reply reply) {
      replies.fire(reply);
    } else {
      assembler.accept((Message.AboutWork) message);
    }
  }
}
