package dev.tieout.core.suite.edition;

import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** A digest of each {@link Aspect} of a reconciliation, before its variables are filled in. */
public record Wording(String tables, String rows, String columns, String leniency) {

  public Set<Aspect> editsSince(Wording earlier) {
    return Arrays.stream(Aspect.values())
        .filter(aspect -> !Objects.equals(of(aspect), earlier.of(aspect)))
        .collect(Collectors.toSet());
  }

  private String of(Aspect aspect) {
    return switch (aspect) {
      case TABLES -> tables;
      case ROWS -> rows;
      case COLUMNS -> columns;
      case LENIENCY -> leniency;
    };
  }
}
