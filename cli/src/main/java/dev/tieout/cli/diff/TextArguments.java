package dev.tieout.cli.diff;

import dev.tieout.core.suite.ComparisonBlock;
import dev.tieout.core.suite.LostDigits;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.verdict.Explanation;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The keys of a {@code comparison} block, as flags. */
final class TextArguments {
  static final String ALLOW_LOST_DIGITS = "--allow-lost-digits";
  private static final String TRIM = "--trim";
  private static final String IGNORE_CASE = "--ignore-case";
  private static final String EMPTY_AS_NULL = "--empty-as-null";

  @Option(names = TRIM, description = "Spaces around text do not count, but in the key.")
  @Nullable Boolean trim;

  @Option(names = IGNORE_CASE, description = "Nor does letter case.")
  @Nullable Boolean ignoreCase;

  @Option(names = EMPTY_AS_NULL, description = "Empty text equals NULL.")
  @Nullable Boolean emptyAsNull;

  @Option(
      names = ALLOW_LOST_DIGITS,
      description =
          "Digits that the narrower side could not hold give within_threshold, not a mismatch.")
  boolean allowLostDigits;

  ComparisonBlock.Settings settings(Mode mode) {
    LostDigits lostDigits =
        mode.comparesRowValues() && !allowLostDigits ? LostDigits.MISMATCHED : null;
    return new ComparisonBlock.Settings(
        null, null, null, null, emptyAsNull, trim, ignoreCase, lostDigits);
  }

  static List<String> accepting(Explanation.Pattern pattern) {
    return switch (pattern) {
      case NULL_VS_EMPTY -> List.of(EMPTY_AS_NULL);
      case LETTER_CASE -> List.of(IGNORE_CASE);
      case PADDING -> List.of(TRIM);
      case CASE_AND_PADDING -> List.of(TRIM, IGNORE_CASE);
      case CHARACTER_SET, ROUNDING, TRUNCATION, TIME_SHIFT, KEY_RANGE -> List.of();
    };
  }
}
