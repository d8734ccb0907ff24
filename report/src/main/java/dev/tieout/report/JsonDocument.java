package dev.tieout.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.tieout.core.json.Json;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** Indented JSON that is safe to print on a terminal. */
public final class JsonDocument {
  private JsonDocument() {}

  public static void write(Object document, Writer out) throws IOException {
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    Json.MAPPER
        .writer(
            new DefaultPrettyPrinter(separators)
                .withObjectIndenter(indenter)
                .withArrayIndenter(indenter))
        .with(new HiddenCharacters())
        .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
        .writeValue(out, document);
    out.write('\n');
  }

  /** JSON only asks for the controls below a space to be escaped; terminals obey others too. */
  private static final class HiddenCharacters extends CharacterEscapes {

    @Override
    public int[] getEscapeCodesForAscii() {
      int[] codes = standardAsciiEscapesForJSON();
      codes[0x7F] = ESCAPE_STANDARD;
      return codes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int unit) {
      return Printable.isHidden(unit) && !Character.isSurrogate((char) unit)
          ? new SerializedString(Printable.spell(unit))
          : null;
    }
  }
}
