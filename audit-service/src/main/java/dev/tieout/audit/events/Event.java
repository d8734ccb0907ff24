package dev.tieout.audit.events;

import static dev.tieout.audit.store.Statements.sql;

import java.util.List;

/** A published event, kept so that a stream can resume. Events commit in the order of their ids. */
public record Event(long id, String type, String body) {
  /** The first few events after the given one. */
  public static List<Event> after(long id) {
    return sql(
            Event.class, "select id, type, body from event where id > ?1 order by id limit 64", id)
        .list();
  }

  public static long lastId() {
    return sql(Long.class, "select coalesce(max(id), 0) from event").getSingleResult();
  }
}
