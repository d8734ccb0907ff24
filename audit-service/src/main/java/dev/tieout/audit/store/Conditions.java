package dev.tieout.audit.store;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A query's filters. An absent one is left out of the text, so that indexes are used. */
public final class Conditions {
  private final StringJoiner text = new StringJoiner(" and ");
  private final List<Object> values = new ArrayList<>();

  /** Adds a comparison such as {@code "suite ="} with the value as its parameter. */
  public Conditions and(String comparison, @Nullable Object value) {
    if (value != null) {
      values.add(value);
      text.add(comparison + " ?" + values.size());
    }
    return this;
  }

  public String text() {
    return text.toString();
  }

  public Object[] values() {
    return values.toArray();
  }
}
