package dev.tieout.core.schema;

import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.rules.Numbers;
import java.math.BigInteger;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column's type with its limits.
 *
 * @param largest the greatest whole number, or the greatest length of text; null for no limit
 * @param limitsKnown false if the declaration does not tell which values the column can hold
 */
public record DeclaredType(
    ColumnType type, @Nullable BigInteger largest, boolean unsigned, boolean limitsKnown) {
  private static final BigInteger LARGEST_BYTE = BigInteger.valueOf(255);

  /** What a copy into a column of the other type may lose, in words. */
  Optional<String> lossIn(DeclaredType other) {
    ColumnType target = other.type;
    if (!limitsKnown || !other.limitsKnown) {
      return Optional.empty();
    }
    if (type.numeric() && target.numeric()) {
      return numericLoss(other);
    }
    if (type.dated() && type.kind() != Kind.DATE && target.kind() == Kind.DATE) {
      return Optional.of("drops the time of day");
    }
    if ((type.dated() && target.dated())
        || (type.kind() == Kind.TIME && target.kind() == Kind.TIME)) {
      return when(
          type.kind() != Kind.DATE && target.fractionDigits() < type.fractionDigits(),
          "keeps fewer digits of a second");
    }
    if ((type.textual() && target.textual())
        || (type.kind() == Kind.BINARY && target.kind() == Kind.BINARY)) {
      return when(exceeds(other.largest), "holds shorter values");
    }
    boolean strict = target.numeric() || target.dated() || target.kind() == Kind.TIME;
    return when(strict && type.kind() != Kind.OTHER, "is another kind of type");
  }

  private Optional<String> numericLoss(DeclaredType other) {
    ColumnType target = other.type;
    Integer places = type.floating() ? null : type.places();
    if (target.floating()) {
      int digits = target.kind() == Kind.SINGLE ? Numbers.SINGLE_DIGITS : Numbers.DOUBLE_DIGITS;
      boolean rounds =
          type.floating()
              ? type.kind() == Kind.DOUBLE && target.kind() == Kind.SINGLE
              : places == null || places > digits || exceeds(BigInteger.TEN.pow(digits - places));
      return when(rounds, "keeps only about " + digits + " digits");
    }
    Integer kept = target.places();
    if (kept != null && (places == null || kept < places)) {
      return Optional.of("keeps fewer decimal places");
    }
    if (target.kind() == Kind.BOOLEAN) {
      // An engine without booleans keeps them in its smallest integer.
      return when(exceeds(LARGEST_BYTE), "holds only 0 and 1");
    }
    return when(exceeds(other.largest), "holds smaller numbers")
        .or(() -> when(other.unsigned && !unsigned, "holds no negative numbers"));
  }

  private boolean exceeds(@Nullable BigInteger limit) {
    return limit != null && (largest == null || largest.compareTo(limit) > 0);
  }

  private static Optional<String> when(boolean lossy, String loss) {
    return lossy ? Optional.of(loss) : Optional.empty();
  }
}
