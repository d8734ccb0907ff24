package dev.tieout.core.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.rules.Numbers;
import java.math.BigInteger;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column's type with its limits.
 *
 * @param largest the greatest whole number, the greatest length of text, or the last year; null for
 *     no limit
 * @param limitsKnown false if the declaration does not tell which values the column can hold
 * @param element of an array, where the engine tells it
 */
public record DeclaredType(
    ColumnType type,
    @Nullable BigInteger largest,
    boolean unsigned,
    boolean limitsKnown,
    @Nullable DeclaredType element) {
  private static final BigInteger LARGEST_BYTE = BigInteger.valueOf(255);

  public DeclaredType(
      ColumnType type, @Nullable BigInteger largest, boolean unsigned, boolean limitsKnown) {
    this(type, largest, unsigned, limitsKnown, null);
  }

  /** What a copy into a column of the other type may lose, in words. */
  public Optional<String> lossIn(DeclaredType other) {
    ColumnType target = other.type;
    if (element != null && other.element != null) {
      return element.lossIn(other.element);
    }
    if (!limitsKnown || !other.limitsKnown) {
      return Optional.empty();
    }
    if (target.kind() == Kind.BOOLEAN && type.textual()) {
      return when(exceeds(BigInteger.valueOf("false".length())), "holds only true and false");
    }
    if (type.kind() == Kind.BITS && target.numeric() && other.largest != null) {
      return when(exceeds(BigInteger.valueOf(other.largest.bitLength())), "holds fewer bits");
    }
    if (type.whole() && target.kind() == Kind.BITS && other.largest != null) {
      return when(
          largest == null || largest.bitLength() > other.largest.intValue(), "holds fewer bits");
    }
    if (type.numeric() && target.numeric()) {
      return numericLoss(other);
    }
    if (type.dated() && type.kind() != Kind.DATE && target.kind() == Kind.DATE) {
      return Optional.of("drops the time of day");
    }
    if (type.dated()
        && type.kind() != Kind.DATE
        && other.largest != null
        && target.dated()
        && largest == null) {
      return Optional.of("ends in the year " + other.largest);
    }
    if ((type.dated() && target.dated())
        || (type.kind() == Kind.TIME && target.kind() == Kind.TIME)) {
      return when(
          type.kind() != Kind.DATE && target.fractionDigits() < type.fractionDigits(),
          "keeps fewer digits of a second");
    }
    if ((type.textual() && target.textual())
        || (type.kind() == Kind.BINARY && target.kind() == Kind.BINARY)
        || (type.kind() == Kind.BITS && target.kind() == Kind.BITS)) {
      return when(exceeds(other.largest), "holds shorter values");
    }
    if (target.textual() && other.largest != null && type.kind() != Kind.OTHER) {
      return when(other.largest.intValue() < leastTextLength(), "holds shorter values");
    }
    boolean strict = target.numeric() || target.dated() || target.kind() == Kind.TIME;
    return when(
        strict && type.kind() != Kind.OTHER && type.kind() != Kind.BITS, "is another kind of type");
  }

  /** The characters that its longest value needs, in its shortest spelling. */
  private int leastTextLength() {
    return switch (type.kind()) {
      case BOOLEAN -> 1;
      case INTEGER, DECIMAL ->
          largest == null
              ? Integer.MAX_VALUE
              : largest.toString().length() + requireNonNullElse(type.places(), 0);
      case SINGLE, DOUBLE -> Numbers.DOUBLE_DIGITS;
      case UUID -> 32;
      case DATE -> "2000-01-01".length();
      case TIMESTAMP, INSTANT -> "2000-01-01 00:00:00".length();
      case TIME, INTERVAL -> "00:00:00".length();
      case TEXT, PADDED_TEXT, BINARY, BITS, JSON, NESTED, OTHER ->
          largest == null ? Integer.MAX_VALUE : largest.intValue();
    };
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
