package dev.tieout.core.rules;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * A column's type, as far as the comparison rules care.
 *
 * @param name the engine's own name for it
 * @param scale decimal places, or digits of a second; null where the database reports none
 * @param inTicks whether it counts time in 300ths of a second, and prints them as milliseconds
 */
public record ColumnType(
    Kind kind,
    String name,
    @Nullable Integer scale,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean inTicks) {
  private static final String TEXT_FILE = "CSV text";

  /** The families of types that the rules tell apart. */
  public enum Kind {
    BOOLEAN,
    INTEGER,
    DECIMAL,
    SINGLE,
    DOUBLE,
    TEXT,
    /** {@code CHAR(n)}, whose trailing spaces are no data. */
    PADDED_TEXT,
    UUID,
    JSON,
    BINARY,
    DATE,
    /** A wall clock, with no time zone. */
    TIMESTAMP,
    INSTANT,
    TIME,
    /** Known only by how the database prints it. */
    OTHER
  }

  public ColumnType(Kind kind, String name, @Nullable Integer scale) {
    this(kind, name, scale, false);
  }

  public static ColumnType of(Kind kind, String name) {
    return new ColumnType(kind, name, null);
  }

  /** The type that a text file's column is read as. No precision of its own limits it. */
  public static ColumnType ofText(Kind kind, @Nullable Integer scale) {
    return new ColumnType(kind, TEXT_FILE, scale);
  }

  boolean readFromText() {
    return name.equals(TEXT_FILE);
  }

  public boolean floating() {
    return kind == Kind.SINGLE || kind == Kind.DOUBLE;
  }

  public boolean numeric() {
    return floating() || kind == Kind.DECIMAL || whole();
  }

  /** An integer, whatever its type is called. */
  public boolean whole() {
    return kind == Kind.INTEGER
        || kind == Kind.BOOLEAN
        || (kind == Kind.DECIMAL && scale != null && scale == 0);
  }

  public boolean textual() {
    return kind == Kind.TEXT || kind == Kind.PADDED_TEXT;
  }

  public boolean dated() {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.INSTANT;
  }

  /** The decimal places of an exact number, if the database reports them. */
  public @Nullable Integer places() {
    return whole() ? Integer.valueOf(0) : scale;
  }

  /** The digits of a second that a time or timestamp holds. */
  public int fractionDigits() {
    return scale == null ? 6 : scale;
  }
}
