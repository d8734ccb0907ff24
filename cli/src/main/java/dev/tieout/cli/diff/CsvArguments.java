package dev.tieout.cli.diff;

import dev.tieout.core.failure.UnclearFile.Remedy;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The keys of a {@code file} block, as flags. */
final class CsvArguments {
  @Option(
      names = "--delimiter",
      paramLabel = "TEXT",
      description = "CSV: what stands between cells, or tab.")
  @Nullable String delimiter;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "CSV: such as windows-1252. Default: utf-8.")
  @Nullable String encoding;

  @Option(
      names = "--header-line",
      paramLabel = "N",
      description = "CSV: the line that names the columns.")
  @Nullable Integer headerLine;

  @Option(
      names = "--no-header",
      description = "CSV: no line does; they are column1, column2 and so on.")
  boolean noHeader;

  @Option(names = "--decimal-separator", paramLabel = "WORD", description = "CSV: point or comma.")
  @Nullable String decimalSeparator;

  @Option(
      names = "--date-format",
      paramLabel = "PATTERN",
      description = "CSV: such as %%d/%%m/%%Y.")
  @Nullable String dateFormat;

  @Option(
      names = "--null-text",
      paramLabel = "TEXT",
      description = "CSV: unquoted text that means NULL.")
  @Nullable String nullText;

  Map<String, String> keys() {
    Map<String, String> keys = new LinkedHashMap<>();
    put(keys, "delimiter", "\t".equals(delimiter) ? "tab" : delimiter);
    put(keys, "encoding", encoding);
    put(keys, "header_line", headerLine);
    put(keys, "header", noHeader ? false : null);
    put(
        keys,
        "decimal_separator",
        ",".equals(decimalSeparator)
            ? "comma"
            : ".".equals(decimalSeparator) ? "point" : decimalSeparator);
    put(keys, "date_format", dateFormat);
    put(keys, "null_text", nullText);
    return keys;
  }

  /** The command with the flag that sets the remedy's key. */
  static DiffLine apply(Remedy remedy, DiffLine line) {
    return remedy.key().equals("header")
        ? line.with("--no-header")
        : line.with("--" + remedy.key().replace('_', '-'), remedy.value());
  }

  private static void put(Map<String, String> keys, String key, @Nullable Object value) {
    if (value != null) {
      keys.put(key, value.toString());
    }
  }
}
