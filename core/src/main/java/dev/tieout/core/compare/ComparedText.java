package dev.tieout.core.compare;

import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import dev.tieout.core.access.RowSink;
import dev.tieout.core.json.Json;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.side.Side;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads rows as their compared text. */
public final class ComparedText {
  private ComparedText() {}

  /** A sink that hands on each row's compared text, column by column. */
  public static RowSink sink(
      List<ColumnPair> columns, Side side, Consumer<List<@Nullable String>> rows) {
    RowBuffer buffer = new RowBuffer();
    return new RowEncoder(
        columns.stream().map(ColumnPair::coarse).toList(),
        side,
        buffer,
        () -> rows.accept(of(new Row(buffer.take(), 0), columns)));
  }

  /** Pairs texts with the names of their columns, in order. */
  public static Map<String, @Nullable String> byName(
      List<ColumnPair> columns, List<@Nullable String> texts) {
    Map<String, @Nullable String> named = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      named.put(columns.get(i).name(), texts.get(i));
    }
    return named;
  }

  /** Stands for texts that may not be shown: 128 bits of their SHA-256. */
  public static String digest(List<@Nullable String> texts) {
    return sha256Hex(Json.write(texts)).substring(0, 32);
  }

  /** What {@code ignore_case} compares. */
  public static String caseFolded(String text) {
    StringBuilder folded = new StringBuilder(text.length());
    for (int index = 0; index < text.length(); ) {
      int point = text.codePointAt(index);
      folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(point)));
      index += Character.charCount(point);
    }
    return folded.toString();
  }

  /** The text of as many of the row's first cells as there are columns. */
  static List<@Nullable String> of(Row row, List<ColumnPair> columns) {
    List<@Nullable String> texts = new ArrayList<>(columns.size());
    int offset = 0;
    for (ColumnPair column : columns) {
      texts.add(CellEncoder.decode(row, offset, column.rule()));
      offset = row.cellEnd(offset);
    }
    return texts;
  }
}
