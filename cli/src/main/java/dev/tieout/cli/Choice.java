package dev.tieout.cli;

import dev.tieout.core.verdict.Status;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The words for the constants that a flag takes. They are read in any letter case. */
record Choice<T>(List<T> constants) implements ITypeConverter<T> {

  /** No flag takes a status that is no verdict. */
  static <T> Choice<T> of(Class<T> enumType) {
    return new Choice<>(
        Stream.of(enumType.getEnumConstants())
            .filter(each -> each != Status.RUNNING && each != Status.SKIPPED)
            .toList());
  }

  List<String> words() {
    return constants.stream()
        .map(each -> ((Enum<?>) each).name().toLowerCase(Locale.ROOT))
        .toList();
  }

  @Override
  public T convert(String word) {
    int index = words().indexOf(word.strip().toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw new TypeConversionException(
          "'" + word + "' is not one of " + String.join(", ", words()));
    }
    return constants.get(index);
  }
}
