package dev.tieout.core.access;

import dev.tieout.core.rules.RowLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads rows by their keys. */
public interface KeyReader {
  /** Reads the selection, narrowed where the database can to these keys, as compared text. */
  void readKeys(
      Relation relation,
      RowLayout layout,
      Selection selection,
      List<List<@Nullable String>> keys,
      RowSink sink);
}
