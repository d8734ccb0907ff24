package dev.tieout.core.side;

import java.util.function.Function;
import java.util.function.Predicate;

/** One value for each side. */
public record Both<T>(T source, T target) {
  public static <T> Both<T> from(Function<Side, T> value) {
    return new Both<>(value.apply(Side.SOURCE), value.apply(Side.TARGET));
  }

  public T on(Side side) {
    return side.of(source, target);
  }

  public boolean all(Predicate<T> test) {
    return test.test(source) && test.test(target);
  }

  public boolean any(Predicate<T> test) {
    return test.test(source) || test.test(target);
  }
}
