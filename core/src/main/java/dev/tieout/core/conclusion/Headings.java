package dev.tieout.core.conclusion;

import dev.tieout.core.plan.Plan;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.Precision;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.ReconciliationReport.Heading;
import dev.tieout.core.verdict.ReconciliationReport.Normalization;
import dev.tieout.core.verdict.ReconciliationReport.NumericColumn;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts of a report that say what was compared, and how precisely. */
final class Headings {
  private Headings() {}

  static Heading heading(Reconciliation definition, @Nullable Plan plan) {
    RowLayout layout = plan == null ? null : plan.rows();
    List<String> columns =
        layout == null ? List.of() : layout.columns().stream().map(ColumnPair::name).toList();
    return new Heading(
        definition.name(),
        definition.title(),
        definition.mode().label(),
        definition.reporting().level().label(),
        layout != null && layout.keyed()
            ? columns.subList(0, layout.keyCount())
            : definition.keyColumns(),
        columns,
        definition.annotations(),
        plan != null && plan.digestsRows());
  }

  static Normalization normalization(@Nullable Plan plan) {
    List<ColumnPair> columns =
        plan == null || plan.rows() == null ? List.of() : plan.rows().columns();
    // Rows are also compared at their finest, and groups are not.
    Stream<ColumnPair> asCompared =
        plan == null || plan.definition().mode() != Mode.AGGREGATE
            ? columns.stream().map(ColumnPair::finest)
            : plan.groupings().get(0).columns().stream();
    return new Normalization(
        columns.stream()
            .filter(column -> column.rule().numeric())
            .filter(
                column -> column.either(ColumnType.Kind.DECIMAL) || !column.both(ColumnType::whole))
            .map(Headings::numericColumn)
            .toList(),
        asCompared
            .filter(ColumnPair::dropsDigits)
            .map(
                column ->
                    new ReconciliationReport.Coarsened(
                        column.name(), Precision.limit(column.rule())))
            .distinct()
            .toList());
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
