package dev.tieout.core.suite.reading;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's name in its dotted parts, each as written, with its quotes if it has them. */
record TableName(List<String> parts) {
  private static final String PART = "((?:\"[^\"]*+\")++|(?:`[^`]*+`)++|\\[[^]]*+]|[^.]++)";
  private static final Pattern NAME =
      Pattern.compile(PART + "(?:\\." + PART + ")?(?:\\." + PART + ")?");

  /** Nothing, unless the name has one to three parts. */
  static Optional<TableName> parse(String name) {
    Matcher matcher = NAME.matcher(name.strip());
    return matcher.matches()
        ? Optional.of(
            new TableName(
                Stream.of(matcher.group(1), matcher.group(2), matcher.group(3))
                    .filter(Objects::nonNull)
                    .toList()))
        : Optional.empty();
  }

  /** The name with the parts that {@code path} sets. */
  String moved(Environment.TablePath path) {
    String table = parts.get(parts.size() - 1);
    int quote = table.length() > 1 && "\"`[".indexOf(table.charAt(0)) >= 0 ? 1 : 0;
    String renamed =
        table.substring(0, quote)
            + Objects.requireNonNullElse(path.tablePrefix(), "")
            + table.substring(quote, table.length() - quote)
            + Objects.requireNonNullElse(path.tableSuffix(), "")
            + table.substring(table.length() - quote);
    return Stream.of(
            path.database() == null ? fromEnd(3) : path.database(),
            path.schema() == null ? fromEnd(2) : path.schema(),
            renamed)
        .filter(Objects::nonNull)
        .collect(Collectors.joining("."));
  }

  private @Nullable String fromEnd(int position) {
    return parts.size() < position ? null : parts.get(parts.size() - position);
  }
}
