package dev.tieout.core.schema;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.access.Queries.Description;
import dev.tieout.core.catalog.Catalog;
import dev.tieout.core.catalog.Catalog.Current;
import dev.tieout.core.rules.Column;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.Reconciliation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a loader added to a table that it fills.
 *
 * @param columns all of them, which are not compared
 * @param where keeps the rows that it holds to be current; null if it marks none
 * @param notes what each mark means, for a comment
 */
public record LoaderColumns(List<String> columns, @Nullable String where, List<String> notes) {
  public static final LoaderColumns NONE = new LoaderColumns(List.of(), null, List.of());

  private record Mark(Current current, String meaning) {}

  private static final Map<String, Mark> MARKS =
      Map.of(
          "_fivetran_deleted", deletion("Fivetran", Current.UNLESS_TRUE),
          "_peerdb_is_deleted", deletion("PeerDB", Current.UNLESS_TRUE),
          "__deleted", deletion("Debezium", Current.UNLESS_TRUE),
          "dbt_is_deleted", deletion("dbt", Current.UNLESS_TRUE),
          "_ab_cdc_deleted_at", deletion("Airbyte", Current.IF_NULL),
          "_sdc_deleted_at", deletion("Stitch or Singer", Current.IF_NULL),
          "dbt_valid_to", history("dbt", Current.IF_UNENDED),
          "_fivetran_active", history("Fivetran", Current.UNLESS_FALSE));

  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "(?i)_(fivetran|peerdb|airbyte|ab_cdc|ab_source_file|sdc)_\\w+"
              + "|dbt_(scd_id|updated_at|valid_from|valid_to|is_deleted)"
              + "|__(deleted|op|db|schema|table|lsn|txId|ts_[mun]s|(source|transaction)_\\w+)");

  /** Among the columns that only the target has. */
  static LoaderColumns among(List<Column> unpaired, BiFunction<Column, Current, String> keeping) {
    List<String> columns = new ArrayList<>();
    List<String> conditions = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (Column column : unpaired) {
      if (BOOKKEEPING.matcher(column.name()).matches()) {
        columns.add(column.name());
      }
      Mark mark = MARKS.get(Namesakes.fold(column.name()));
      if (mark != null) {
        conditions.add(keeping.apply(column, mark.current()));
        notes.add(column.name() + " " + mark.meaning());
      }
    }
    return new LoaderColumns(
        columns, conditions.isEmpty() ? null : String.join(" AND ", conditions), notes);
  }

  /** The same of two datasets. A mark that the target's own filter names is left to that filter. */
  public static LoaderColumns of(
      Reconciliation definition, Both<Description> described, Catalog target) {
    List<Column> unpaired =
        described.target().columns().stream()
            .filter(
                column ->
                    Stream.concat(
                            described.source().columns().stream().map(Column::name),
                            definition.columnMapping().values().stream())
                        .noneMatch(column.name()::equalsIgnoreCase))
            .toList();
    String filter = Namesakes.fold(requireNonNullElse(definition.target().where(), ""));
    LoaderColumns marks =
        among(
            unpaired.stream()
                .filter(column -> !filter.contains(Namesakes.fold(column.name())))
                .toList(),
            target::keeping);
    return new LoaderColumns(
        among(unpaired, target::keeping).columns(), marks.where(), marks.notes());
  }

  private static Mark deletion(String loader, Current current) {
    return new Mark(
        current,
        "is how " + loader + " marks deleted rows, so the target's where keeps the others");
  }

  private static Mark history(String loader, Current current) {
    return new Mark(
        current,
        "is how "
            + loader
            + " marks the versions of a row, so the target's where keeps the current one");
  }
}
