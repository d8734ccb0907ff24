package dev.tieout.cli.terminal;

import java.util.List;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a flag's value as one of some constants, in any letter case. */
public record Choice<T extends Enum<T>>(List<T> constants) implements ITypeConverter<T> {
  @Override
  public T convert(String word) {
    List<String> words =
        constants.stream().map(constant -> constant.name().toLowerCase(Locale.ROOT)).toList();
    int index = words.indexOf(word.strip().toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw new TypeConversionException("'" + word + "' is not one of " + String.join(", ", words));
    }
    return constants.get(index);
  }
}
