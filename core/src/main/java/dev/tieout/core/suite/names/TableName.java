package dev.tieout.core.suite.names;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's name in its dotted parts, each as written, with its quotes if it has them. */
public record TableName(List<String> parts) {
  static final String QUOTED = "(?:\"[^\"]*+\")++|(?:`[^`]*+`)++|\\[[^]]*+]";
  private static final Pattern QUOTED_PART = Pattern.compile(QUOTED);
  private static final String PART = "(" + QUOTED + "|[^.]++)";
  private static final Pattern NAME =
      Pattern.compile(PART + "(?:\\." + PART + ")?(?:\\." + PART + ")?");

  /** Nothing, unless the name has one to three parts. */
  public static Optional<TableName> parse(String name) {
    Matcher matcher = NAME.matcher(name.strip());
    return matcher.matches()
        ? Optional.of(
            new TableName(
                Stream.of(matcher.group(1), matcher.group(2), matcher.group(3))
                    .filter(Objects::nonNull)
                    .toList()))
        : Optional.empty();
  }

  /** What stands between a part's quotes, if it has them. */
  public static Optional<String> unquoted(String part) {
    if (part.length() <= 2 || !QUOTED_PART.matcher(part).matches()) {
      return Optional.empty();
    }
    String quote = part.substring(0, 1);
    String inner = part.substring(1, part.length() - 1);
    return Optional.of(quote.equals("[") ? inner : inner.replace(quote + quote, quote));
  }

  /** The name with the parts that are given, and with these around its last. */
  public String moved(
      @Nullable String database, @Nullable String schema, String prefix, String suffix) {
    String table = parts.get(parts.size() - 1);
    int quote = unquoted(table).isPresent() ? 1 : 0;
    String renamed =
        table.substring(0, quote)
            + prefix
            + table.substring(quote, table.length() - quote)
            + suffix
            + table.substring(table.length() - quote);
    return Stream.of(
            database == null ? fromEnd(3) : database, schema == null ? fromEnd(2) : schema, renamed)
        .filter(Objects::nonNull)
        .collect(Collectors.joining("."));
  }

  private @Nullable String fromEnd(int position) {
    return parts.size() < position ? null : parts.get(parts.size() - position);
  }
}
