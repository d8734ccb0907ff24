package dev.tieout.engines.duckdb;

import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.suite.names.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the name of a list, array, struct or map, such as {@code STRUCT(a DATE, "b c" TEXT[])}. */
final class NestedTypes {
  private static final Pattern LIST = Pattern.compile("(?s)(.*)\\[\\d*]");
  private static final Pattern FIELD = Pattern.compile("(?s)((?:\"[^\"]*+\")++|\\S++) (.*)");
  private static final Pattern TOKEN = Pattern.compile("\"[^\"]*+\"|'[^']*+'|[(),]");

  private NestedTypes() {}

  static Optional<ColumnType> parse(String name, Function<String, ColumnType> plain) {
    Function<String, ColumnType> any =
        inner -> parse(inner, plain).orElseGet(() -> plain.apply(inner));
    Matcher list = LIST.matcher(name);
    if (list.matches()) {
      return Optional.of(ColumnType.arrayOf(name, any.apply(list.group(1))));
    }
    if (name.startsWith("MAP(")) {
      return Optional.of(
          ColumnType.nested(name, List.of(new Column("", any.apply(arguments(name).get(1))))));
    }
    if (!name.startsWith("STRUCT(")) {
      return Optional.empty();
    }
    List<Column> fields =
        arguments(name).stream()
            .map(FIELD::matcher)
            .filter(Matcher::matches)
            .map(
                field ->
                    new Column(
                        TableName.unquoted(field.group(1)).orElse(field.group(1)),
                        any.apply(field.group(2))))
            .toList();
    // A row whose fields have no names is left to be printed.
    return fields.size() == arguments(name).size()
        ? Optional.of(ColumnType.nested(name, fields))
        : Optional.empty();
  }

  private static List<String> arguments(String name) {
    List<String> arguments = new ArrayList<>();
    int depth = 0;
    int start = name.indexOf('(') + 1;
    for (Matcher token = TOKEN.matcher(name); token.find(); ) {
      depth += token.group().equals("(") ? 1 : token.group().equals(")") ? -1 : 0;
      if (depth == 0 || (depth == 1 && token.group().equals(","))) {
        arguments.add(name.substring(start, token.start()).strip());
        start = token.end();
      }
    }
    return arguments;
  }
}
