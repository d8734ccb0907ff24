package dev.tieout.engines.duckdb.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.json.Labelled;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of file that hold a table. */
public enum FileKind implements Labelled {
  CSV("csv|tsv|tab|psv|txt"),
  JSONL("jsonl|ndjson|json"),
  PARQUET("parquet|parq|pq"),
  DELTA("(?!)");

  private static final Pattern UNREAD =
      Pattern.compile("(?is).*\\.(orc|avro|arrow|feather|xlsx?|xml)");

  private final Pattern names;

  FileKind(String endings) {
    names = Pattern.compile("(?is).*\\.(" + endings + ")(" + Codec.ENDING + ")?");
  }

  /** By the ending of its name. */
  public static Optional<FileKind> named(Path file) {
    return Stream.of(values())
        .filter(kind -> kind.names.matcher(file.toString()).matches())
        .findFirst();
  }

  /** By its name, or else by its first bytes, once unpacked. */
  static FileKind of(Path file, byte[] start) {
    String text = new String(start, ISO_8859_1);
    if (text.startsWith("PAR1")) {
      return PARQUET;
    }
    return named(file)
        .orElseGet(
            () -> {
              Matcher unread = UNREAD.matcher(file.toString());
              if (unread.matches() || text.startsWith("ORC\n") || text.startsWith("Obj\1")) {
                String kind =
                    unread.matches() ? unread.group(1) : text.startsWith("ORC") ? "orc" : "avro";
                throw new Failure(
                    file
                        + " is of the kind "
                        + kind.toUpperCase(Locale.ROOT)
                        + ", and tieout reads only CSV, JSON Lines, Parquet and Delta");
              }
              return text.matches("(?s)(\u00ef\u00bb\u00bf)?\\s*\\{\\s*\".*") ? JSONL : CSV;
            });
  }

  String title() {
    return switch (this) {
      case CSV -> "CSV";
      case JSONL -> "JSON Lines";
      case PARQUET -> "Parquet";
      case DELTA -> "Delta";
    };
  }
}
