package dev.tieout.cli.diff;

import dev.tieout.core.suite.ComparisonBlock;
import dev.tieout.core.suite.LostDigits;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.names.Zones;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The keys of a {@code comparison} block, as flags. */
final class TextArguments {
  static final String ALLOW_LOST_DIGITS = "--allow-lost-digits";

  @Option(names = "--trim", description = "Spaces around text do not count, but in the key.")
  @Nullable Boolean trim;

  @Option(names = "--ignore-case", description = "Nor does letter case.")
  @Nullable Boolean ignoreCase;

  @Option(names = "--empty-as-null", description = "Empty text equals NULL.")
  @Nullable Boolean emptyAsNull;

  @Option(names = "--zero-date-as-null", description = "The date 0000-00-00 equals NULL.")
  @Nullable Boolean zeroDateAsNull;

  @Option(
      names = "--source-time-zone",
      paramLabel = "ZONE",
      converter = Zone.class,
      description = "Where the source's wall clocks stand: a name, or an offset like -03:30.")
  @Nullable ZoneId sourceZone;

  @Option(
      names = "--target-time-zone",
      paramLabel = "ZONE",
      converter = Zone.class,
      description = "The same for the target.")
  @Nullable ZoneId targetZone;

  @Option(
      names = ALLOW_LOST_DIGITS,
      description =
          "Digits that the narrower side could not hold give within_threshold, not a mismatch.")
  boolean allowLostDigits;

  ComparisonBlock.Settings settings(Mode mode) {
    LostDigits lostDigits =
        mode.comparesRowValues() && !allowLostDigits ? LostDigits.MISMATCHED : null;
    return new ComparisonBlock.Settings(
        null,
        null,
        sourceZone,
        targetZone,
        emptyAsNull,
        trim,
        ignoreCase,
        zeroDateAsNull,
        lostDigits);
  }

  /** Reads a time zone. */
  static final class Zone implements ITypeConverter<ZoneId> {
    @Override
    public ZoneId convert(String text) {
      return Zones.parse(text)
          .orElseThrow(
              () ->
                  new TypeConversionException(
                      "it takes " + Zones.EXPECTED + ", not '" + text + "'"));
    }
  }

  /** The flag that does what a key of {@code comparison} does. */
  static String flagFor(String key) {
    return "--" + key.replace('_', '-');
  }
}
