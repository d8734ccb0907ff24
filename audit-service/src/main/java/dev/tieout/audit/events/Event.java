package dev.tieout.audit.events;

import static dev.tieout.audit.store.Statements.change;
import static dev.tieout.audit.store.Statements.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.core.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A published event, kept so that a stream can resume. Events commit in the order of their ids. */
public record Event(long id, String type, String body) {
  /** Each type in full, and without what they all share. */
  public static final List<String> TYPES =
      Stream.of(
              "run.started",
              "mismatch",
              "reconciliation.finished",
              "run.finished",
              "firing.skipped")
          .flatMap(name -> Stream.of(name, typeOf(name)))
          .toList();

  /** An absent part lets every event pass. */
  public static Predicate<Event> filter(@Nullable String type, @Nullable String suite) {
    return event ->
        (type == null || event.type.equals(type) || event.type.equals(typeOf(type)))
            && (suite == null || suite.equals(event.suite()));
  }

  static String typeOf(String name) {
    return "dev.tieout." + name + ".v1";
  }

  private String suite() {
    JsonNode data = Json.read(body, JsonNode.class).path("data");
    return (data.has("entry") ? data.path("entry") : data).path("suite").asText();
  }

  /** The first few events after the given one. */
  public static List<Event> after(long id) {
    return sql(
            Event.class, "select id, type, body from event where id > ?1 order by id limit 64", id)
        .list();
  }

  public static long lastId() {
    return sql(Long.class, "select greatest(max(id), (select id from event_horizon)) from event")
        .getSingleResult();
  }

  /** 0 if none has been. */
  public static long lastRemoved() {
    return sql(Long.class, "select id from event_horizon").getSingleResult();
  }

  public static void expire(Instant before) {
    change(
        "update event_horizon set id = greatest(id, (select max(id) from event where made_at < ?1))",
        before);
    change("delete from event where id <= (select id from event_horizon)");
  }
}
