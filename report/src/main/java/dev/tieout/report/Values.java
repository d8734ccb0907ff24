package dev.tieout.report;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Shows users' values briefly, so that two that differ never look alike. */
public final class Values {
  private static final int WIDTH = 40;
  private static final int CONTEXT = 12;

  private Values() {}

  static String show(@Nullable String value) {
    return show(value, 0);
  }

  /** Uncut, with hidden characters spelt out. */
  public static String whole(@Nullable String value) {
    return value == null ? "NULL" : quotedIfUnclear(Printable.line(value), value);
  }

  /** Both values, from just before the place where they part if they are long. */
  static String change(@Nullable String source, @Nullable String target) {
    int start = 0;
    if (source != null && target != null) {
      int parting = Arrays.mismatch(source.codePoints().toArray(), target.codePoints().toArray());
      start = parting < WIDTH - CONTEXT ? 0 : parting - CONTEXT;
    }
    return show(source, start) + " → " + show(target, start);
  }

  /** The first line of a message, cut to a length. */
  static String brief(String message, int length) {
    return cut(message.lines().findFirst().orElse(""), 0, length);
  }

  private static String show(@Nullable String value, int start) {
    if (value == null) {
      return "NULL";
    }
    return quotedIfUnclear(cut(value, start, WIDTH), value);
  }

  private static String quotedIfUnclear(String text, String value) {
    boolean unclear = value.isEmpty() || value.equals("NULL") || !text.strip().equals(text);
    return unclear ? '"' + text + '"' : text;
  }

  private static String cut(String text, int start, int length) {
    int[] points = text.codePoints().toArray();
    int end = Math.min(points.length, start + length);
    return (start > 0 ? "…" : "")
        + new String(points, start, end - start)
        + (end < points.length ? "…" : "");
  }
}
