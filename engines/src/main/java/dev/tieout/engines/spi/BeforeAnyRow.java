package dev.tieout.engines.spi;

import java.sql.SQLException;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The error of a query that asked for no row, whose message can more often be shown whole. */
public final class BeforeAnyRow extends SQLException {
  private static final Pattern QUOTED = Pattern.compile("(['\"])(.*?)\\1");

  private final transient Predicate<String> isOwnText;

  /** A subquery may be run even so, and the test tells a name or a literal from its values. */
  public BeforeAnyRow(SQLException error, Predicate<String> isOwnText) {
    super(error.getMessage(), error.getSQLState(), error.getErrorCode(), error.getCause());
    this.isOwnText = isOwnText;
  }

  public boolean quotesNoValue(String message) {
    return !message.matches(".*( at RAISE|Original Line).*")
        && QUOTED.matcher(message).results().allMatch(found -> isOwnText.test(found.group(2)));
  }
}
