package dev.tieout.core.catalog;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A valid index, or the key that it serves.
 *
 * @param operands the columns that only its expressions read, as far as the engine tells
 * @param partial whether it holds only the rows that meet a condition
 * @param wording null unless the engine prints one meaning always in one way
 */
public record Index(
    List<String> columns,
    List<String> operands,
    Role role,
    boolean partial,
    @Nullable Wording wording) {
  /** Stands for a column where the index is on expressions. */
  public static final String EXPRESSION = "(expression)";

  /** Its expressions and its condition, less what a new type or spelling of a column changes. */
  public record Wording(String expressions, String condition) {
    private static final Pattern INCIDENTAL =
        Pattern.compile(
            "('[^']*+')|::\\w++( varying| precision| with(out)? time zone)?(\\[])?|[\\s\"()_]");

    public static Wording of(String expressions, String condition) {
      return new Wording(essence(expressions), essence(condition));
    }

    private static String essence(String text) {
      return INCIDENTAL.matcher(text).replaceAll("$1").toLowerCase(Locale.ROOT);
    }

    private boolean covers(Wording wanted) {
      return expressions.startsWith(wanted.expressions)
          && (condition.isEmpty() || condition.equals(wanted.condition));
    }
  }

  /** The strongest first. */
  public enum Role {
    PRIMARY,
    UNIQUE,
    /** Refuses rows that overlap, as two bookings of one room. */
    EXCLUSION,
    /** On the words of a text. */
    FULL_TEXT,
    PLAIN
  }

  /** Whether it refuses some rows. */
  public boolean isKey() {
    return role.compareTo(Role.EXCLUSION) <= 0;
  }

  /** Its columns, and then those that its expressions read. */
  public List<String> read() {
    return Stream.concat(columns.stream(), operands.stream())
        .filter(name -> !name.equals(EXPRESSION))
        .toList();
  }

  /** Whether this index, of the same table, does the other's work. */
  public boolean standsFor(Index wanted) {
    if ((partial && !wanted.partial)
        || (wording != null && wanted.wording != null && !wording.covers(wanted.wording))) {
      return false;
    }
    if (wanted.isKey()) {
      return isKey()
          && (role == Role.EXCLUSION) == (wanted.role == Role.EXCLUSION)
          && Set.copyOf(columns).equals(Set.copyOf(wanted.columns))
          && (wanted.operands.isEmpty()
              || Set.copyOf(operands).equals(Set.copyOf(wanted.operands)));
    }
    // Each engine searches words in its own way, so only the columns can be compared.
    if (wanted.role == Role.FULL_TEXT || role == Role.FULL_TEXT) {
      return (wanted.role == Role.FULL_TEXT || !wanted.operands.isEmpty())
          && read().stream().limit(wanted.read().size()).toList().containsAll(wanted.read());
    }
    return Collections.indexOfSubList(columns, wanted.columns) == 0
        && operands.containsAll(wanted.operands);
  }

  /** Those that identify a row: the primary key first, then the shortest. */
  public static List<UniqueKey> keysAmong(List<Index> indexes) {
    return indexes.stream()
        .filter(
            index ->
                index.role.compareTo(Role.UNIQUE) <= 0
                    && !index.partial
                    && !index.columns.contains(EXPRESSION))
        .sorted(Comparator.comparing(Index::role).thenComparingInt(index -> index.columns.size()))
        .map(index -> new UniqueKey(index.columns))
        .distinct()
        .toList();
  }
}
