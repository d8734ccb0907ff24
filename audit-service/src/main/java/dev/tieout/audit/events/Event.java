package dev.tieout.audit.events;

import static dev.tieout.audit.store.Statements.hql;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.quarkus.panache.common.Sort;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.util.List;

/** A published event, kept so that a stream can resume. Events commit in the order of their ids. */
@Entity
public class Event extends PanacheEntityBase {
  private static final int BATCH = 64;

  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  public long id;

  public String type;
  public String body;

  Event() {}

  Event(String type, String body) {
    this.type = type;
    this.body = body;
  }

  /** The first few events after the given one. */
  public static List<Event> after(long id) {
    return find("id > ?1", Sort.by("id"), id).page(0, BATCH).list();
  }

  public static long lastId() {
    return hql(Long.class, "select coalesce(max(id), 0L) from Event").getSingleResult();
  }
}
