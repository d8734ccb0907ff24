package dev.tieout.cli;

import dev.tieout.core.suite.ComparisonBlock;
import dev.tieout.core.verdict.Explanation;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The keys of a {@code comparison} block that loosen text, as flags. */
final class TextArguments {
  private static final String TRIM = "--trim";
  private static final String IGNORE_CASE = "--ignore-case";
  private static final String EMPTY_AS_NULL = "--empty-as-null";

  @Option(names = TRIM, description = "Spaces around text do not count, but in the key.")
  @Nullable Boolean trim;

  @Option(names = IGNORE_CASE, description = "Nor does letter case.")
  @Nullable Boolean ignoreCase;

  @Option(names = EMPTY_AS_NULL, description = "Empty text equals NULL.")
  @Nullable Boolean emptyAsNull;

  ComparisonBlock.Settings settings() {
    return new ComparisonBlock.Settings(null, null, null, null, emptyAsNull, trim, ignoreCase);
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
