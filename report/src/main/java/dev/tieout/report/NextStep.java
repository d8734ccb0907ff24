package dev.tieout.report;

import java.util.regex.Pattern;

/** A command worth trying after a report, ready to paste into a shell. */
public record NextStep(String purpose, String command) {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");

  /** One word of a command. */
  public static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
