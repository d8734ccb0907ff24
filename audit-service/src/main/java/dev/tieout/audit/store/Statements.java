package dev.tieout.audit.store;

import io.quarkus.hibernate.orm.panache.Panache;
import org.hibernate.query.Query;

/** Statements in the current transaction. Their values stand for ?1, ?2 and so on. */
public final class Statements {
  private Statements() {}

  public static <T> Query<T> sql(Class<T> row, String text, Object... values) {
    return bound(Panache.getSession().createNativeQuery(text, row), values);
  }

  /** A query over entities. */
  public static <T> Query<T> hql(Class<T> row, String text, Object... values) {
    return bound(Panache.getSession().createQuery(text, row), values);
  }

  /** Returns how many rows the SQL changed. */
  public static int change(String text, Object... values) {
    return sql(Object.class, text, values).executeUpdate();
  }

  private static <T> Query<T> bound(Query<T> query, Object... values) {
    for (int index = 0; index < values.length; index++) {
      query.setParameter(index + 1, values[index]);
    }
    return query;
  }
}
