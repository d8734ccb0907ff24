package dev.tieout.engines.sql;

import dev.tieout.core.access.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where statements end, looking past strings, quoted names and comments. */
public final class SqlScanner {
  private static final Pattern DOLLAR_TAG =
      Pattern.compile("\\$(?:[A-Za-z_[^\\x00-\\x7F]][\\w[^\\x00-\\x7F]]*)?\\$");

  /** The two families of quoting and comments. */
  public enum Syntax {
    /** With dollar quotes, E'' strings and nested comments. */
    STANDARD,
    /** With backslash escapes, backticks and # comments. */
    MYSQL
  }

  private final String sql;
  private final boolean mysql;
  private final List<String> statements = new ArrayList<>();
  private boolean balanced = true;

  private SqlScanner(String sql, Syntax syntax) {
    this.sql = sql;
    this.mysql = syntax == Syntax.MYSQL;
    scan();
  }

  /** The statements of a script, without their semicolons and the comments between them. */
  public static List<String> statements(String script, Syntax syntax) {
    return new SqlScanner(script, syntax).statements;
  }

  /**
   * A user's query or condition, fit to stand in parentheses: nothing in it can close them.
   *
   * @param what names it in the message
   */
  static String fragment(String text, Syntax syntax, String what) {
    SqlScanner scanner = new SqlScanner(text, syntax);
    if (scanner.statements.size() != 1) {
      throw new Failure(what + " must be one statement, but holds " + scanner.statements.size());
    }
    if (!scanner.balanced) {
      throw new Failure(what + " has a parenthesis, quote or comment that does not pair up");
    }
    return scanner.statements.get(0);
  }

  private void scan() {
    int start = -1;
    int end = 0;
    int depth = 0;
    for (int at = 0; at <= sql.length(); ) {
      char c = at < sql.length() ? sql.charAt(at) : ';';
      int afterComment = commentEnd(at);
      if (afterComment > at || Character.isWhitespace(c) || c == '\uFEFF') {
        at = Math.max(afterComment, at + 1);
      } else if (c == ';') {
        if (start >= 0) {
          statements.add(sql.substring(start, end));
        }
        start = -1;
        at++;
      } else {
        depth += c == '(' ? 1 : c == ')' ? -1 : 0;
        balanced &= depth >= 0;
        start = start < 0 ? at : start;
        end = tokenEnd(at);
        at = end;
      }
    }
    balanced &= depth == 0;
  }

  private int commentEnd(int at) {
    boolean dashes =
        sql.startsWith("--", at) && (!mysql || at + 2 == sql.length() || sql.charAt(at + 2) <= ' ');
    if (dashes || (mysql && sql.startsWith("#", at))) {
      int end = at;
      while (end < sql.length() && sql.charAt(end) != '\n' && (mysql || sql.charAt(end) != '\r')) {
        end++;
      }
      return end;
    }
    boolean executable = mysql && (sql.startsWith("/*!", at) || sql.startsWith("/*M!", at));
    if (!sql.startsWith("/*", at) || executable) {
      return at;
    }
    int depth = 1;
    for (int i = at + 2; i < sql.length(); i++) {
      if (sql.startsWith("*/", i) || (!mysql && sql.startsWith("/*", i))) {
        depth += sql.charAt(i++) == '/' ? 1 : -1;
        if (depth == 0) {
          return i + 1;
        }
      }
    }
    return unclosed();
  }

  private int tokenEnd(int at) {
    char c = sql.charAt(at);
    if (c == '\'' || c == '"' || (mysql && c == '`')) {
      return quoteEnd(at, mysql && c != '`');
    }
    if (!mysql && (c == 'E' || c == 'e') && sql.startsWith("'", at + 1)) {
      return quoteEnd(at + 1, true);
    }
    if (!mysql && c == '$') {
      Matcher tag = DOLLAR_TAG.matcher(sql).region(at, sql.length());
      if (tag.lookingAt()) {
        int close = sql.indexOf(tag.group(), tag.end());
        return close < 0 ? unclosed() : close + tag.group().length();
      }
    }
    int end = at + 1;
    while (startsName(c) && end < sql.length() && continuesName(sql.charAt(end))) {
      end++;
    }
    return end;
  }

  private int quoteEnd(int at, boolean backslashEscapes) {
    char quote = sql.charAt(at);
    for (int i = at + 1; i < sql.length(); i++) {
      char c = sql.charAt(i);
      boolean doubled = c == quote && i + 1 < sql.length() && sql.charAt(i + 1) == quote;
      if (doubled || (backslashEscapes && c == '\\')) {
        i++;
      } else if (c == quote) {
        return i + 1;
      }
    }
    return unclosed();
  }

  private int unclosed() {
    balanced = false;
    return sql.length();
  }

  private static boolean startsName(char c) {
    return Character.isLetter(c) || c == '_' || c > 0x7F;
  }

  private static boolean continuesName(char c) {
    return startsName(c) || Character.isDigit(c) || c == '$';
  }
}
