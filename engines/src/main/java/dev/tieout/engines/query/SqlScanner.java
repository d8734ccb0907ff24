package dev.tieout.engines.query;

import dev.tieout.core.failure.Failure;
import dev.tieout.engines.spi.Syntax;
import dev.tieout.engines.spi.Syntax.Feature;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where statements end, looking past strings, quoted names and comments. */
public final class SqlScanner {
  private static final Pattern DOLLAR_TAG =
      Pattern.compile("\\$(?:[A-Za-z_[^\\x00-\\x7F]][\\w[^\\x00-\\x7F]]*)?\\$");

  private final String sql;
  private final Set<Feature> features;

  private final List<String> statements = new ArrayList<>();
  private boolean balanced = true;

  private SqlScanner(String sql, Syntax syntax) {
    this.sql = sql;
    this.features = syntax.features();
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
  public static String fragment(String text, Syntax syntax, String what) {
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
    boolean strict = features.contains(Feature.STRICT_COMMENTS);
    boolean dashes =
        sql.startsWith("--", at)
            && (!strict || at + 2 == sql.length() || sql.charAt(at + 2) <= ' ');
    if (dashes
        || opens(Feature.HASH_COMMENTS, "#", at)
        || opens(Feature.SLASH_COMMENTS, "//", at)) {
      int end = at;
      while (end < sql.length() && sql.charAt(end) != '\n' && (strict || sql.charAt(end) != '\r')) {
        end++;
      }
      return end;
    }
    boolean executable = strict && (sql.startsWith("/*!", at) || sql.startsWith("/*M!", at));
    if (!sql.startsWith("/*", at) || executable) {
      return at;
    }
    int depth = 1;
    for (int i = at + 2; i < sql.length(); i++) {
      if (sql.startsWith("*/", i) || opens(Feature.NESTED_COMMENTS, "/*", i)) {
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
    if (c == '\'' || c == '"') {
      String triple = String.valueOf(c).repeat(3);
      return opens(Feature.TRIPLE_QUOTES, triple, at)
          ? quoteEnd(at + 3, triple, true)
          : quoteEnd(
              at + 1,
              String.valueOf(c),
              features.contains(
                  c == '"' ? Feature.BACKSLASH_IN_DOUBLE_QUOTES : Feature.BACKSLASH_ESCAPES));
    }
    if (opens(Feature.BACKTICKS, "`", at)) {
      return quoteEnd(at + 1, "`", features.contains(Feature.BACKSLASH_IN_BACKTICKS));
    }
    if (opens(Feature.BRACKETS, "[", at)) {
      return quoteEnd(at + 1, "]", false);
    }
    if (opens(Feature.E_STRINGS, "e'", at)) {
      return quoteEnd(at + 2, "'", true);
    }
    if (opens(Feature.RAW_STRINGS, "r'", at) || opens(Feature.RAW_STRINGS, "r\"", at)) {
      int close = sql.indexOf(sql.charAt(at + 1), at + 2);
      return close < 0 ? unclosed() : close + 1;
    }
    if (opens(Feature.Q_STRINGS, "q'", at) || opens(Feature.Q_STRINGS, "nq'", at)) {
      return chosenQuoteEnd(sql.indexOf('\'', at) + 1);
    }
    if (opens(Feature.DOLLAR_QUOTES, "$", at)) {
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

  private boolean opens(Feature feature, String opening, int at) {
    return sql.regionMatches(true, at, opening, 0, opening.length()) && features.contains(feature);
  }

  private int quoteEnd(int from, String closing, boolean backslashEscapes) {
    String doubled = closing + closing;
    for (int i = from; i < sql.length(); i++) {
      if ((closing.length() == 1 && sql.startsWith(doubled, i))
          || (backslashEscapes && sql.charAt(i) == '\\')) {
        i++;
      } else if (sql.startsWith(closing, i)) {
        return i + closing.length();
      }
    }
    return unclosed();
  }

  /** A string such as {@code q'[...]'}, whose first character chooses its last. */
  private int chosenQuoteEnd(int at) {
    if (at == sql.length()) {
      return unclosed();
    }
    int bracket = "[{(<".indexOf(sql.charAt(at));
    int close = sql.indexOf((bracket < 0 ? sql.charAt(at) : "]})>".charAt(bracket)) + "'", at + 1);
    return close < 0 ? unclosed() : close + 2;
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
