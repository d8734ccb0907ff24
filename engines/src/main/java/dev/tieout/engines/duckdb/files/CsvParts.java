package dev.tieout.engines.duckdb.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tieout.core.failure.UnclearFile;
import dev.tieout.core.suite.names.Nearest;
import dev.tieout.engines.duckdb.cells.TextFormat;
import dev.tieout.engines.spi.Syntax;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The CSV files of a table. Each has a header of its own, and may be written in its own way. */
final class CsvParts {
  private final TextFormat format;
  private final Syntax sql;
  private final Copies copies;
  private final Map<Shape, Map<Part, Path>> shapes = new LinkedHashMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private @Nullable CsvLayout first;

  private record Shape(
      String delimiter, int skipped, List<String> names, Codec codec, CsvText.LineEnd lineEnd) {}

  /** Writers leave an empty file for a task that had no rows. */
  CsvParts(List<Part> parts, TextFormat format, Syntax sql, Copies copies) {
    this.format = format;
    this.sql = sql;
    this.copies = copies;
    for (Part part : parts) {
      CsvText text = new CsvText(part, format.charset());
      String head = text.head();
      boolean lastChance = first == null && part.equals(parts.get(parts.size() - 1));
      if (!head.isBlank() || head.length() == CsvText.HEAD_CHARACTERS || lastChance) {
        add(text, head);
      }
    }
    Batch.checkCount(shapes.size(), parts.get(0));
  }

  List<Batch> batches() {
    return shapes.entrySet().stream().map(each -> batch(each.getKey(), each.getValue())).toList();
  }

  String delimiter() {
    return requireNonNull(first).delimiter();
  }

  List<String> warnings() {
    return warnings.stream().limit(3).toList();
  }

  /** The columns that the header leaves without a name. */
  Set<String> nameless() {
    Set<String> nameless = new HashSet<>();
    for (Shape shape : shapes.keySet()) {
      IntStream.range(0, shape.names().size())
          .filter(i -> shape.names().get(i).isEmpty())
          .forEach(i -> nameless.add(nameAt(i)));
    }
    return nameless;
  }

  private void add(CsvText text, String head) {
    Path file = text.part().file();
    // Without a header, a few rows say too little of what divides them.
    CsvLayout layout =
        CsvLayout.of(
            head, first == null || format.header() ? format : format.with(first.delimiter()), file);
    if (first == null) {
      first = layout;
    } else if (!continues(first, layout)) {
      throw new UnclearFile(
          file
              + ": its first line is not like the header of the files before it; each part needs a header",
          List.of(new UnclearFile.Remedy("If none has one", "header", "false")));
    }
    if (format.guessesHeader() && layout.above().stream().anyMatch(row -> row.extent() > 0)) {
      warnings.add(
          file
              + ": the header is taken to be row "
              + (layout.above().size() + 1)
              + ", and what stands above it is left out");
    }
    if (layout.padded()) {
      warnings.add(
          file
              + ": a space follows each delimiter in the header but not in every row, so in text it counts");
    }
    CsvText.LineEnd lineEnd = text.lineEnd();
    boolean copied = lineEnd == CsvText.LineEnd.UNTIDY;
    shapes
        .computeIfAbsent(
            new Shape(
                layout.delimiter(),
                layout.above().size(),
                layout.names(),
                copied ? Codec.NONE : text.part().codec(),
                lineEnd),
            shape -> new LinkedHashMap<>())
        .put(
            text.part(),
            copied ? copies.writeText(out -> text.tidy(layout.delimiter(), out)) : file);
  }

  /** A first line that has a number for a new name is a row. */
  private static boolean continues(CsvLayout first, CsvLayout next) {
    List<String> unknown =
        next.names().stream()
            .filter(name -> name.isEmpty() || Nearest.inAnyCase(name, first.names()).isEmpty())
            .toList();
    return unknown.size() < next.names().size()
        && unknown.stream().noneMatch(CsvLayout::looksLikeValue);
  }

  private Batch batch(Shape shape, Map<Part, Path> files) {
    Map<String, String> columns = new LinkedHashMap<>();
    for (int i = 0; i < shape.names().size(); i++) {
      String name = shape.names().get(i);
      if (columns.put(name.isEmpty() ? nameAt(i) : name, Batch.stored(i)) != null) {
        throw new UnclearFile(
            files.keySet().iterator().next().file() + ": give each column a name of its own",
            List.of());
      }
    }
    List<Path> opened = List.copyOf(files.values());
    String options =
        "delim = %s, skip = %s, header = %s, compression = '%s', nullstr = [''%s]"
            .formatted(
                sql.textLiteral(shape.delimiter()),
                shape.skipped(),
                format.header(),
                shape.codec().label(),
                format.nullText() == null ? "" : ", " + sql.textLiteral(format.nullText()));
    return new Batch(
        List.copyOf(files.keySet()),
        opened,
        call(Batch.list(opened, sql), columns.size(), options),
        Batch.FILE_INDEX,
        columns);
  }

  /** Reads so many cells of each row as text, and guesses nothing. */
  static String call(String files, int width, String options) {
    return ("read_csv(%s, auto_detect = false, quote = '\"', escape = '\"', columns = {%s}, %s,"
            + " allow_quoted_nulls = false, strict_mode = true, hive_partitioning = false)")
        .formatted(
            files,
            IntStream.range(0, width)
                .mapToObj(i -> Batch.stored(i) + ": 'VARCHAR'")
                .collect(joining(", ")),
            options);
  }

  private static String nameAt(int index) {
    return "column" + (index + 1);
  }
}
