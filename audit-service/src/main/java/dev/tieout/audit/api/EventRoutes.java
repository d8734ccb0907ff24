package dev.tieout.audit.api;

import dev.tieout.audit.events.Event;
import dev.tieout.audit.store.Signals;
import dev.tieout.core.messages.Refusal;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.sse.OutboundSseEvent;
import jakarta.ws.rs.sse.Sse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The public events as a stream. It is read from the table, so it resumes with no gap. */
@Path("/api/v1/events")
public class EventRoutes {

  @Inject Signals signals;
  @Inject Sse sse;

  @GET
  @Produces(MediaType.SERVER_SENT_EVENTS)
  @Blocking
  public Multi<OutboundSseEvent> events(
      @RestQuery @Nullable String type,
      @RestQuery @Nullable String suite,
      @RestHeader("Last-Event-ID") @Nullable String lastSeen) {
    long newest = QuarkusTransaction.requiringNew().call(Event::lastId);
    long after = Parameters.number("Last-Event-ID", lastSeen, newest);
    if (after > newest) {
      throw new Refusal(400, "Last-Event-ID is beyond the newest event, which is " + newest);
    }
    long removed = QuarkusTransaction.requiringNew().call(Event::lastRemoved);
    if (after > 0 && after < removed) {
      throw new Refusal(
          410,
          "the events up to "
              + removed
              + " are no longer kept; the ledger has their verdicts, and Last-Event-ID: 0 gives the rest");
    }
    Subscription subscription =
        new Subscription(
            after,
            Event.filter(Parameters.choice("type", type, Event.TYPES), Parameters.text(suite)));
    return Multi.createBy()
        .repeating()
        .uni(subscription::next)
        .indefinitely()
        .onItem()
        .transformToIterable(batch -> batch);
  }

  private final class Subscription {
    private final Predicate<Event> wanted;
    private long after;
    private CompletableFuture<Void> mayHaveMore = CompletableFuture.completedFuture(null);

    Subscription(long after, Predicate<Event> wanted) {
      this.after = after;
      this.wanted = wanted;
    }

    Uni<List<OutboundSseEvent>> next() {
      return Uni.createFrom()
          .completionStage(mayHaveMore)
          .emitOn(Infrastructure.getDefaultWorkerPool())
          .map(woken -> read());
    }

    private List<OutboundSseEvent> read() {
      CompletableFuture<Void> signal = signals.next(Signals.EVENTS);
      List<Event> events = QuarkusTransaction.requiringNew().call(() -> Event.after(after));
      if (events.isEmpty()) {
        mayHaveMore = signal;
        // Keeps the connection open, and tells a new subscriber where it stands.
        return List.of(sse.newEventBuilder().id(Long.toString(after)).comment("idle").build());
      }
      after = events.get(events.size() - 1).id();
      return events.stream().filter(wanted).map(this::outbound).toList();
    }

    private OutboundSseEvent outbound(Event event) {
      return sse.newEventBuilder()
          .id(Long.toString(event.id()))
          .name(event.type())
          .data(event.body())
          .build();
    }
  }
}
