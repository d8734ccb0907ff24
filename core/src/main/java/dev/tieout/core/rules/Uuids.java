package dev.tieout.core.rules;

import java.util.Locale;
import java.util.regex.Pattern;

/** A UUID as compared text: in lower case, with hyphens. */
public final class Uuids {
  public static final int BYTES = 16;

  private static final Pattern BARE =
      Pattern.compile(
          "(\\p{XDigit}{8})(\\p{XDigit}{4})(\\p{XDigit}{4})(\\p{XDigit}{4})(\\p{XDigit}{12})");
  private static final Pattern HYPHENATED =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private Uuids() {}

  /** Any other text stays as it is. */
  public static String canonical(String text) {
    String whole =
        text.length() == 2 * BYTES ? BARE.matcher(text).replaceFirst("$1-$2-$3-$4-$5") : text;
    return HYPHENATED.matcher(whole).matches() ? whole.toLowerCase(Locale.ROOT) : text;
  }
}
