package dev.tieout.core.rules;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column's type, as far as the comparison rules care.
 *
 * @param name the engine's own name for it
 * @param scale decimal places, or digits of a second; null where the database reports none
 * @param inTicks whether it counts time in 300ths of a second, and prints them as milliseconds
 * @param parts of a nested type: its fields, or one without a name for all its elements or values;
 *     none if they are not known
 */
public record ColumnType(
    Kind kind,
    String name,
    @Nullable Integer scale,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean inTicks,
    @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Column> parts) {
  private static final String TEXT_FILE = "CSV text";

  /** Text in a file, until it is read as the type of the column that it is compared with. */
  public static final ColumnType UNTYPED = of(Kind.TEXT, "text of a file");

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
    /** A string of 0 and 1, which is read as that text. */
    BITS,
    /** Months, days and a time, which are read as the database prints them. */
    INTERVAL,
    /** An array, list, struct or map, which is read as JSON. */
    NESTED,
    /** Known only by how the database prints it. */
    OTHER
  }

  public ColumnType(Kind kind, String name, @Nullable Integer scale) {
    this(kind, name, scale, false, List.of());
  }

  public static ColumnType nested(String name, List<Column> parts) {
    return new ColumnType(Kind.NESTED, name, null, false, parts);
  }

  /** An array of arrays has the parts of its innermost elements. */
  public static ColumnType arrayOf(String name, ColumnType element) {
    return nested(
        name, element.kind == Kind.NESTED ? element.parts : List.of(new Column("", element)));
  }

  /** The same kind of value when it is written as text, which can have any number of digits. */
  ColumnType asWritten() {
    return kind == Kind.NESTED ? this : ofText(kind, dated() || kind == Kind.TIME ? 9 : null);
  }

  /** MySQL's, which is text to other text and an unordered array to anything nested. */
  @JsonIgnore
  public boolean isSet() {
    return name.equals("SET");
  }

  /** Whether JSON could hide a difference inside it, as that between its null and SQL's. */
  boolean outgrowsJson() {
    return kind == Kind.JSON
        || kind == Kind.OTHER
        || parts.stream().anyMatch(part -> part.type().outgrowsJson());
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
