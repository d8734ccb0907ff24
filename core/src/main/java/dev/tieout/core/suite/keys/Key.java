package dev.tieout.core.suite.keys;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a record component a key of the suite file, named in snake case. Reading, the nearest-key
 * suggestions, {@code suite yaml} and the JSON Schema all work from these declarations.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Key {
  /** What the key means, as editors show it. */
  String value();

  boolean required() default false;

  /** The value of an absent key. Without one it is null, false or empty. */
  String fallback() default "";

  /** Another name for the same key. */
  String alias() default "";

  /** For a mapping that may be written as a list: the keys of each item's name and value. */
  String[] pairs() default {};

  long min() default 0;

  long max() default Long.MAX_VALUE;

  /** For a list: one item is printed as it stands, and its required keys may be elsewhere. */
  boolean bare() default false;

  /** The component's own keys stand directly in the enclosing mapping. */
  boolean inline() default false;
}
