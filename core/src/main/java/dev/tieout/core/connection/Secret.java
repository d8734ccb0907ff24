package dev.tieout.core.connection;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text that must reach no log, message, report or ledger. It prints and serialises masked. */
public final class Secret {
  public static final String MASK = "********";

  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "PASSW(OR)?D|PASSPHRASE|SECRET|((^|[_-])PASS|.PWD|TOKEN|CREDENTIALS?|(API|ACCESS|PRIVATE)[_-]?KEY)$");
  public static final Secret EMPTY = new Secret("");

  private final String text;

  private Secret(String text) {
    this.text = text;
  }

  public static Secret of(String text) {
    return new Secret(text);
  }

  /** The text itself, to hand to a driver. */
  public String reveal() {
    return text;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Secret secret && text.equals(secret.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @JsonValue
  @Override
  public String toString() {
    return MASK;
  }

  /** Whether a variable's name says that it holds a secret. */
  public static boolean isSuggestedBy(String name) {
    return SECRET_NAME.matcher(name.toUpperCase(Locale.ROOT)).find();
  }
}
