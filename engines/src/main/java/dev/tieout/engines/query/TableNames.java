package dev.tieout.engines.query;

import dev.tieout.core.failure.Failure;
import dev.tieout.engines.spi.Dialect;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The stored names that a suite's table name may stand for. */
public final class TableNames {
  private static final int MAX_PARTS = 3;
  private static final Pattern PART =
      Pattern.compile(
          "\\G(?:\"((?:[^\"]++|\"\")++)\"|`((?:[^`]++|``)++)`|\\[([^]]++)]|([^.]++))(?:\\.(?!\\z)|\\z)");

  private TableNames() {}

  /** As written first, then with the parts outside quotes as the engine folds them. */
  public static List<List<String>> candidates(String name, Dialect dialect) {
    List<List<String>> candidates = List.of(List.of());
    Matcher part = PART.matcher(name);
    int end = 0;
    for (int parts = 0; parts < MAX_PARTS && part.find(); parts++) {
      List<String> spellings = spellings(part, dialect);
      candidates =
          candidates.stream()
              .flatMap(start -> spellings.stream().map(last -> appended(start, last)))
              .toList();
      end = part.end();
    }
    if (end == 0 || end < name.length()) {
      throw new Failure("table " + name + " is not a name of one to three dotted parts");
    }
    return candidates;
  }

  private static List<String> spellings(Matcher part, Dialect dialect) {
    if (part.group(1) != null) {
      return List.of(part.group(1).replace("\"\"", "\""));
    }
    if (part.group(2) != null) {
      return List.of(part.group(2).replace("``", "`"));
    }
    if (part.group(3) != null) {
      return List.of(part.group(3));
    }
    return Stream.of(part.group(4), dialect.fold(part.group(4))).distinct().toList();
  }

  private static List<String> appended(List<String> parts, String last) {
    return Stream.concat(parts.stream(), Stream.of(last)).toList();
  }
}
