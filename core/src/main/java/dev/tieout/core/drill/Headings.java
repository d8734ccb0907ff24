package dev.tieout.core.drill;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.ReconciliationReport.Heading;
import dev.tieout.core.verdict.ReconciliationReport.Normalization;
import dev.tieout.core.verdict.ReconciliationReport.NumericColumn;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The parts of a report that say what was compared, and how precisely. */
final class Headings {
  private Headings() {}

  static Heading heading(Reconciliation definition, @Nullable RowLayout layout) {
    List<String> columns =
        layout == null ? List.of() : layout.columns().stream().map(ColumnPair::name).toList();
    return new Heading(
        definition.name(),
        definition.title(),
        definition.mode().keyword(),
        definition.reporting().level().keyword(),
        layout != null && layout.keyed()
            ? columns.subList(0, layout.keyCount())
            : definition.keyColumns(),
        columns,
        definition.annotations());
  }

  static Normalization normalization(@Nullable RowLayout layout) {
    List<ColumnPair> columns = layout == null ? List.of() : layout.columns();
    return new Normalization(
        columns.stream()
            .filter(column -> column.rule().numeric())
            .filter(
                column -> column.either(ColumnType.Kind.DECIMAL) || !column.both(ColumnType::whole))
            .map(Headings::numericColumn)
            .toList(),
        columns.stream()
            .flatMap(
                column ->
                    coarsening(column)
                        .map(how -> new ReconciliationReport.Coarsened(column.name(), how))
                        .stream())
            .toList());
  }

  private static Optional<String> coarsening(ColumnPair column) {
    int precision = column.rule().precision();
    return switch (column.rule().form()) {
      case PLACES ->
          Optional.of("to " + precision + " decimal places")
              .filter(
                  how ->
                      !column.both(
                          type ->
                              requireNonNullElse(type.places(), Integer.MAX_VALUE) <= precision));
      case TIMESTAMP, TIME ->
          Optional.of(precision == 0 ? "to the second" : "to " + precision + " digits of a second")
              .filter(how -> !column.both(type -> type.fractionDigits() <= precision));
      case DAY ->
          Optional.of("by day")
              .filter(how -> !column.both(type -> type.kind() == ColumnType.Kind.DATE));
      case SIGNIFICANT, EXACT, AS_WRITTEN, TEXT, UUID, JSON, BINARY, PRINTED -> Optional.empty();
    };
  }

  private static NumericColumn numericColumn(ColumnPair column) {
    Rule rule = column.rule();
    boolean places = rule.form() == Rule.Form.PLACES;
    boolean digits = rule.form() == Rule.Form.SIGNIFICANT;
    return new NumericColumn(
        column.name(),
        places ? rule.precision() : null,
        digits ? rule.precision() : null,
        (places || digits) ? null : true,
        rule.configured() ? true : null);
  }
}
