package dev.tieout.core.suite.names;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The tables that a query names, so that a search finds it. It knows only what dialects have in
 * common, and no verdict depends on it.
 */
public final class QueriedTables {
  private static final int LONGEST_NAME = 500;
  private static final String WORD = "[\\p{L}_][\\p{L}\\p{N}_$#]*+";
  private static final String PART = "(?:" + TableName.QUOTED + "|" + WORD + ")";
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<skipped>--[^\\n]*+|/\\*(?s:.*?)(?:\\*/|\\z))|'[^']*+'?|\\$\\$(?s:.*?)(?:\\$\\$|\\z)"
              + ("|(?:" + PART + "(?:\\s*+\\.\\s*+" + PART + "){0,3})|\\[[^]]*+|\\S"));

  private static final Pattern AROUND_A_DOT = Pattern.compile("(?<!\\s)\\s*+\\.\\s*+");
  private static final Set<String> BEFORE_A_TABLE = Set.of("lateral", "only", "table");
  private static final Set<String> AFTER_FROM =
      Set.of(
          "select",
          "values",
          "with",
          "where",
          "group",
          "having",
          "window",
          "qualify",
          "order",
          "limit",
          "union",
          "except",
          "intersect",
          "minus",
          "for");

  /** Where the reading stands, within one pair of parentheses. */
  private enum Clause {
    /** No query has begun, so FROM is that of a function such as EXTRACT. */
    NONE,
    OTHER,
    TABLE_IS_NEXT,
    FROM
  }

  private final List<String> tokens = new ArrayList<>();
  private final Set<String> tables = new LinkedHashSet<>();
  private final Set<String> definedByWith = new HashSet<>();

  private QueriedTables(String query) {
    for (Matcher token = TOKEN.matcher(query); token.find(); ) {
      if (token.group("skipped") == null) {
        tokens.add(AROUND_A_DOT.matcher(token.group()).replaceAll("."));
      }
    }
  }

  /** Each as it is written. */
  public static List<String> in(String query) {
    return new QueriedTables(query).read();
  }

  private List<String> read() {
    Deque<Clause> outer = new ArrayDeque<>();
    Clause clause = Clause.NONE;
    for (int at = 0; at < tokens.size(); at++) {
      if (word(at).equals("(")) {
        outer.push(clause == Clause.TABLE_IS_NEXT ? Clause.FROM : clause);
        clause = clause == Clause.TABLE_IS_NEXT ? clause : Clause.NONE;
      } else if (word(at).equals(")")) {
        clause = outer.isEmpty() ? clause : outer.pop();
      } else {
        clause = after(at, clause);
      }
    }
    return tables.stream()
        .filter(name -> !definedByWith.contains(name.toLowerCase(Locale.ROOT)))
        .toList();
  }

  private Clause after(int at, Clause clause) {
    String word = word(at);
    boolean first = at == 0 || word(at - 1).equals("(");
    if (word.equals("as") && Set.of("(", "materialized", "not").contains(word(at + 1))) {
      definedByWith.add(nameBefore(at));
    }
    if (word.equals("from") || (first && word.equals("table"))) {
      boolean ofQuery = first || (clause != Clause.NONE && !word(at - 1).equals("distinct"));
      return ofQuery ? Clause.TABLE_IS_NEXT : clause;
    }
    if (word.equals("join")
        || word.equals("straight_join")
        || (word.equals(",") && clause == Clause.FROM)) {
      return Clause.TABLE_IS_NEXT;
    }
    if (AFTER_FROM.contains(word)) {
      return Clause.OTHER;
    }
    if (clause != Clause.TABLE_IS_NEXT || BEFORE_A_TABLE.contains(word)) {
      return clause;
    }
    boolean isCall = word(at + 1).equals("(") && !word(at + 2).equals("nolock");
    if (!isCall && word.length() <= LONGEST_NAME && word.matches("[\\p{L}_\"`\\[]\\P{Cntrl}*")) {
      tables.add(tokens.get(at));
    }
    return Clause.FROM;
  }

  /** The name in {@code name AS} or in {@code name (a, b) AS}. */
  private String nameBefore(int as) {
    int at = as - 1;
    if (word(at).equals(")")) {
      do {
        at -= 2;
      } while (word(at).equals(","));
      at--;
    }
    return word(at);
  }

  private String word(int at) {
    return at < 0 || at >= tokens.size() ? "" : tokens.get(at).toLowerCase(Locale.ROOT);
  }
}
