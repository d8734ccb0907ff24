package dev.tieout.engines.query;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.writing.Cell;
import dev.tieout.core.writing.TargetColumn;
import dev.tieout.core.writing.TargetTable;
import dev.tieout.core.writing.Write;
import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.Writes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes the statements of a repair.
 *
 * @param sameAs null in a script. With parameters, it keeps a statement's text from depending on
 *     which values are NULL.
 */
public record WriteSql(
    Dialect dialect, Writes writes, Writes.Operands operands, @Nullable String sameAs) {
  private static final Set<Kind> WITHOUT_EQUALITY = Set.of(Kind.JSON, Kind.NESTED, Kind.OTHER);

  public static WriteSql withLiterals(Dialect dialect) {
    Writes writes = dialect.writes();
    return new WriteSql(dialect, writes, writes::literal, null);
  }

  /** The write as a script has it, with all that must come before it. */
  public static List<String> script(Dialect dialect, Writes writes, Write write) {
    List<String> statements = new ArrayList<>();
    WriteSql sql =
        new WriteSql(dialect, writes, operand -> writes.inScript(operand, statements), null);
    sql.lock(write).ifPresent(statements::add);
    statements.add(sql.statement(write));
    return statements;
  }

  public String statement(Write write) {
    return statement(write, null);
  }

  /** One statement for many writes like this one. Its parameters are those of each, in turn. */
  public String joined(Write write, int rows) {
    List<String> names = new ArrayList<>();
    Writes.Operands columns =
        new Writes.Operands() {
          @Override
          public String of(Cell operand) {
            names.add("tieout_" + names.size());
            return names.get(names.size() - 1);
          }

          @Override
          public String untyped(Cell operand, String sqlType) {
            return "CAST(" + of(operand) + " AS " + sqlType + ")";
          }
        };
    String statement =
        new WriteSql(dialect, writes, columns, sameAs).statement(write, "tieout_rows");
    String row = "(" + StringUtils.repeat("?", ", ", names.size()) + ")";
    return "WITH tieout_rows ("
        + String.join(", ", names)
        + ") AS (VALUES "
        + StringUtils.repeat(row, ", ", rows)
        + ") "
        + statement;
  }

  private String statement(Write write, @Nullable String rows) {
    String table = dialect.quote(write.table().name());
    String from =
        rows == null ? "" : (write.verb() == Write.Verb.DELETE ? " USING " : " FROM ") + rows;
    return switch (write.verb()) {
      case INSERT -> insert(table, write, rows == null ? writes.fromNothing() : from);
      case UPDATE ->
          writes.update(writes.onConflict(write.table()) + table, assignments(write))
              + from
              + " WHERE "
              + asExpected(write);
      case DELETE ->
          "DELETE FROM " + table + from + " WHERE " + asExpected(write) + childless(write);
    };
  }

  /** What has to run before the statement, if anything. */
  public Optional<String> lock(Write write) {
    return write.verb() == Write.Verb.DELETE
            && writes.locksParents()
            && followers(write).findAny().isPresent()
        ? Optional.of(
            "SELECT 1 FROM "
                + dialect.quote(write.table().name())
                + " WHERE "
                + hasKey("", write)
                + " FOR UPDATE")
        : Optional.empty();
  }

  /** The {@code FROM} and {@code WHERE} of the other rows that refer to the write's row. */
  public String children(TargetTable.Reference reference, Write write) {
    StringJoiner joined = new StringJoiner(" AND ");
    StringJoiner others = new StringJoiner(" OR ", " AND (", ")");
    for (int place = 0; place < reference.columns().size(); place++) {
      String referenced = dialect.quote(reference.referenced().get(place));
      joined.add("p." + referenced + " = c." + dialect.quote(reference.columns().get(place)));
      others.add("c.%1$s IS NULL OR c.%1$s <> p.%1$s".formatted(referenced));
    }
    return "FROM "
        + dialect.quote(reference.child())
        + " c JOIN "
        + dialect.quote(write.table().name())
        + " p ON "
        + joined
        + " WHERE "
        + hasKey("p.", write)
        + (reference.child().equals(write.table().name()) ? others : "");
  }

  private String insert(String table, Write write, String from) {
    boolean identity =
        write.values().stream()
            .anyMatch(held -> held.column().filling() == TargetColumn.Filling.IDENTITY);
    String insert =
        "INSERT "
            + writes.onConflict(write.table())
            + "INTO "
            + table
            + write.values().stream()
                .map(held -> dialect.quote(held.column().name()))
                .collect(joining(", ", " (", ")"))
            + (identity ? writes.keepingIdentity() : "")
            + write.values().stream().map(this::value).collect(joining(", ", " SELECT ", ""))
            + from
            + " WHERE NOT EXISTS (SELECT 1 FROM "
            + table
            + " WHERE "
            + hasKey("", write)
            + ")";
    return identity ? writes.insertingIdentity(table, insert) : insert;
  }

  /** A column that would take the time of the update is set to what it is. */
  private String assignments(Write write) {
    Map<String, String> values = new LinkedHashMap<>();
    write.values().forEach(held -> values.put(dialect.quote(held.column().name()), value(held)));
    write.table().columns().stream()
        .filter(column -> column.filling() == TargetColumn.Filling.ON_UPDATE)
        .map(column -> dialect.quote(column.name()))
        .forEach(name -> values.putIfAbsent(name, name));
    return values.entrySet().stream()
        .map(set -> set.getKey() + " = " + set.getValue())
        .collect(joining(", "));
  }

  private String asExpected(Write write) {
    StringJoiner tests = new StringJoiner(" AND ").add(hasKey("", write));
    write
        .expected()
        .forEach(held -> tests.add(holds(dialect.quote(held.column().name()), held, sameAs)));
    return tests.toString();
  }

  /** MySQL lets a delete read its own table only through one that is derived and limited. */
  private String childless(Write write) {
    return followers(write)
        .map(reference -> "SELECT 1 AS one " + children(reference, write))
        .map(
            rows ->
                dialect
                    .limited(rows, 1)
                    .map(first -> "SELECT 1 FROM (" + first + ") children")
                    .orElse(rows))
        .map(rows -> " AND NOT EXISTS (" + rows + ")")
        .collect(joining());
  }

  private static Stream<TargetTable.Reference> followers(Write write) {
    return write.table().references().stream().filter(TargetTable.Reference::followsDelete);
  }

  /** Only the bare column can use an index, and only the exact match tells a from A. */
  private String hasKey(String alias, Write write) {
    StringJoiner tests = new StringJoiner(" AND ");
    for (Write.Held held : write.key()) {
      TargetColumn column = held.column();
      String name = alias + dialect.quote(column.name());
      boolean comparable =
          !WITHOUT_EQUALITY.contains(column.type().kind())
              || write.table().keys().stream()
                  .anyMatch(key -> key.columns().contains(column.name()));
      if (comparable
          && !(held.cell() instanceof Cell.Null)
          && !writes.match(name, held.cell(), column, unused -> "").held().equals(name)) {
        tests.add(name + " = " + value(held));
      }
      tests.add(holds(name, held, null));
    }
    return tests.toString();
  }

  private String holds(String name, Write.Held held, @Nullable String nullSafe) {
    if (nullSafe == null && held.cell() instanceof Cell.Null) {
      return name + " IS NULL";
    }
    Writes.Match match = writes.match(name, held.cell(), held.column(), operands);
    return match.held() + " " + requireNonNullElse(nullSafe, "=") + " " + match.expected();
  }

  private String value(Write.Held held) {
    return writes.value(held.cell(), held.column(), operands);
  }
}
