package dev.tieout.core.suite.names;

/** Names in which {@code *} stands for any text. */
public final class Wildcard {
  private Wildcard() {}

  /** Matches piece by piece, since a regular expression with many wildcards can run for ever. */
  public static boolean matches(String pattern, String name) {
    String[] pieces = pattern.split("\\*", -1);
    if (pieces.length == 1) {
      return pattern.equals(name);
    }
    if (!name.startsWith(pieces[0])) {
      return false;
    }
    int from = pieces[0].length();
    for (int i = 1; i < pieces.length - 1; i++) {
      int found = name.indexOf(pieces[i], from);
      if (found < 0) {
        return false;
      }
      from = found + pieces[i].length();
    }
    return name.substring(from).endsWith(pieces[pieces.length - 1]);
  }
}
