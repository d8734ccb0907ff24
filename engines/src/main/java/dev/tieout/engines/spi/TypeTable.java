package dev.tieout.engines.spi;

import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An engine's types, by the names that its driver gives them. JDBC's type codes mislead: they call
 * an instant a timestamp, and a 38-digit number a long.
 */
public final class TypeTable {
  /** The value itself, which the driver then prints. */
  public static final String AS_IS = "%s";

  private final List<Entry> entries = new ArrayList<>();
  private final String otherwise;

  /** Finds the decimal places, or digits of a second, of a column. */
  public interface Scale {
    Scale NONE = (name, precision, scale) -> null;
    Scale REPORTED = (name, precision, scale) -> scale;

    /** A number without a precision has any scale, whatever its driver reports. */
    Scale DECLARED =
        (name, precision, scale) -> precision <= 0 || scale < 0 ? null : Integer.valueOf(scale);

    Scale IN_NAME = (name, precision, scale) -> Integer.valueOf(name.group(1));

    static Scale of(int fixed) {
      return (name, precision, scale) -> fixed;
    }

    @Nullable Integer find(Matcher name, int precision, int scale);
  }

  private record Entry(Pattern names, Kind kind, Scale scale, String printed) {}

  /** Takes the SQL that prints a value of any type that is not listed. */
  public TypeTable(String otherwise) {
    this.otherwise = otherwise;
  }

  public TypeTable add(String names, Kind kind) {
    return add(names, kind, AS_IS);
  }

  /** Adds types that are printed as those that are not listed. */
  public TypeTable addPrinted(String names, Kind kind) {
    return add(names, kind, otherwise);
  }

  public TypeTable add(String names, Kind kind, String printed) {
    return add(names, kind, Scale.NONE, printed);
  }

  /**
   * Adds some types.
   *
   * @param names a pattern; the empty name stands for a computed value
   * @param printed the SQL of a value's text, with %s for the value; ISO and UTC for dates and
   *     times
   */
  public TypeTable add(String names, Kind kind, Scale scale, String printed) {
    entries.add(new Entry(Pattern.compile(names, Pattern.CASE_INSENSITIVE), kind, scale, printed));
    return this;
  }

  public ColumnType type(String name, int precision, int scale) {
    for (Entry entry : entries) {
      Matcher matcher = entry.names().matcher(name);
      if (matcher.matches()) {
        return new ColumnType(entry.kind(), name, entry.scale().find(matcher, precision, scale));
      }
    }
    return ColumnType.of(Kind.OTHER, name);
  }

  String printed(String value, String typeName) {
    return entries.stream()
        .filter(entry -> entry.names().matcher(typeName).matches())
        .map(Entry::printed)
        .findFirst()
        .orElse(typeName.isEmpty() ? AS_IS : otherwise)
        .replace(AS_IS, value);
  }
}
