package dev.tieout.core.plan;

import dev.tieout.core.compare.WrittenKey;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.schema.Pairing;
import dev.tieout.core.suite.KeyValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plans the checks that name differing rows. */
final class RowCheck {
  private RowCheck() {}

  /**
   * A run that may stop early counts first, so that its report has the counts all the same. But
   * unequal counts settle nothing where rows may be accepted or catch up.
   */
  static Draft values(ComparedData data, boolean drill) {
    RowPlan rows = data.rows();
    boolean excuses = data.definition().confirm() != null || !data.definition().accept().isEmpty();
    return data.draft(
        rows, List.of(), drill || excuses ? rows.works() : List.of(new Work.Count(rows.works())));
  }

  static Draft counts(ComparedData data, boolean drill) {
    RowLayout keys = data.pairing().keyLayout(data.pairing().rules());
    RowPlan rows = drill && keys.keyCount() > 0 ? data.rows(keys) : null;
    return data.draft(
        rows, List.of(), List.of(new Work.Count(rows == null ? List.of() : rows.works())));
  }

  static Draft listed(ComparedData data, List<Map<String, @Nullable String>> named) {
    Pairing pairing = data.pairing();
    RowLayout layout =
        data.definition().mode().comparesRowValues()
            ? pairing.layout(pairing.rules())
            : pairing.keyLayout(pairing.rules());
    List<List<@Nullable String>> keys =
        named.stream().map(key -> asCompared(key, layout)).distinct().toList();
    List<Work> works = Work.batches(keys, key -> key).stream().<Work>map(Work.Listed::new).toList();
    return data.draft(
        new RowPlan(
            layout, Methods.streaming("only the keys that differed are read"), null, null, works),
        List.of(),
        works);
  }

  /** A key column may have gained places since its text was written. */
  private static List<@Nullable String> asCompared(
      Map<String, @Nullable String> key, RowLayout layout) {
    Map<String, KeyValue> written = new HashMap<>();
    key.forEach((column, text) -> written.put(column, new KeyValue(text)));
    List<@Nullable String> texts = WrittenKey.comparedText(written, layout.keys());
    if (texts == null) {
      throw new Failure(
          "the key's columns have changed since the rows were listed; recheck the whole table");
    }
    return texts;
  }
}
