package dev.tieout.core.compare;

import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.rules.TextOrder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders rows by key, and under one key by their compared text. */
record RowOrder(RowLayout layout) implements Comparator<Row> {
  private static final Rule AS_TEXT = Rule.of(Rule.Form.TEXT);

  @Override
  public int compare(Row left, Row right) {
    int order = compareKeys(left, right);
    order = order == 0 ? compareValues(left, right) : order;
    return order == 0 ? Arrays.compareUnsigned(left.bytes, right.bytes) : order;
  }

  /** Of rows under one key, at the compared precision. */
  int compareValues(Row left, Row right) {
    int order = 0;
    List<@Nullable String> first = ComparedText.of(left, layout.columns());
    List<@Nullable String> second = ComparedText.of(right, layout.columns());
    for (int i = layout.keyCount(); order == 0 && i < first.size(); i++) {
      order = TextOrder.compare(AS_TEXT, first.get(i), second.get(i));
    }
    return order;
  }

  int compareKeys(Row left, Row right) {
    // Cells that are equal have one length, so one offset serves both rows.
    int offset = 0;
    for (int i = 0; i < layout.keyCount(); i++) {
      byte tag = left.bytes[offset];
      int end = left.cellEnd(offset);
      int order = Byte.compare(tag, right.bytes[offset]);
      if (order == 0 && tag == Row.LONG) {
        order = Long.compare(left.longAt(offset), right.longAt(offset));
      } else if (order == 0 && tag == Row.TEXT) {
        order =
            Arrays.compareUnsigned(
                left.bytes, offset + 3, end, right.bytes, offset + 3, right.cellEnd(offset));
      }
      if (order != 0) {
        return order;
      }
      offset = end;
    }
    return 0;
  }
}
