package dev.tieout.core.plan;

import dev.tieout.core.access.Databases;
import dev.tieout.core.access.Sides;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.plan.ColumnPreview.Role;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.Precision;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.rules.Rules;
import dev.tieout.core.schema.Datasets;
import dev.tieout.core.schema.Pairing;
import dev.tieout.core.suite.ComparisonSettings;
import dev.tieout.core.suite.Cutoff;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Reconciliation;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Pairs a reconciliation's columns as {@link Planner} would. Only a text file has rows read. */
public final class Previewer {
  private final Reconciliation definition;
  private final Set<String> warnings = new LinkedHashSet<>();
  private final List<ColumnPreview> previews = new ArrayList<>();

  private final Rules rules;
  private final Pairing pairing;
  private @Nullable String error;

  private Previewer(Reconciliation definition, Sides sides) {
    this.definition = definition;
    pairing =
        new Pairing(
            definition, new Datasets(definition, sides).describe(warnings::add), warnings::add);
    rules = pairing.rules();
  }

  /** What would make a run fail is the preview's error. Only a cancellation is thrown. */
  public static Preview preview(
      Databases databases, Reconciliation definition, Cancellation cancellation) {
    try {
      return Sides.attempt(
              databases,
              definition,
              cancellation,
              sides ->
                  definition.structure() == null
                      ? new Previewer(definition, sides).finish()
                      : ofStructure(definition, sides))
          .orThrow();
    } catch (Failure failure) {
      List<Preview.Fault> faults = new Faults(databases, definition, cancellation).find();
      cancellation.check();
      return new Preview(
          definition.name(), failure.getMessage(), List.of(), List.of(), null, faults);
    }
  }

  private static Preview ofStructure(Reconciliation definition, Sides sides) {
    StructureCheck.draft(definition, sides);
    return new Preview(definition.name(), null, List.of(), List.of(), null, List.of());
  }

  private Preview finish() {
    Cutoff cutoff = definition.cutoff();
    if (cutoff != null) {
      pairing.columns().source().get(cutoff.applySource().column());
      pairing.columns().target().get(cutoff.applyTarget().column());
    }
    Mode mode = definition.mode();
    // No setting fails under these rules, so one column's trouble does not hide the others.
    Rules plain = new Rules(rules.sameEngine(), ComparisonSettings.NONE, warning -> {});
    if (mode != Mode.AGGREGATE) {
      addRows(mode.comparesRowValues() ? pairing.layout(plain) : pairing.keyLayout(plain));
    }
    if (error == null) {
      Groupings groupings = new Groupings(definition, pairing, rules, warnings::add);
      if (mode == Mode.PARITY) {
        addTotals(groupings.partitionCounts());
      }
      if (mode == Mode.PARITY || mode == Mode.AGGREGATE) {
        addTotals(groupings.measures());
      }
    }
    return new Preview(
        definition.name(),
        error,
        List.copyOf(warnings),
        previews.stream().distinct().toList(),
        null,
        List.of());
  }

  private void addRows(RowLayout layout) {
    for (ColumnPair pair : layout.columns()) {
      if (layout.keyed() && layout.keys().contains(pair)) {
        addRow(pair, Role.KEY, () -> rules.forKey(pair.source(), pair.target()));
      } else {
        addRow(
            pair, Role.VALUE, () -> rules.forValue(pair.source(), pair.target(), layout.keyed()));
      }
    }
  }

  private void addRow(ColumnPair pair, Role role, Supplier<ColumnPair> withSettings) {
    String comparedAt = null;
    try {
      comparedAt = Precision.inWords(withSettings.get().rule());
    } catch (Failure failure) {
      error = error == null ? failure.getMessage() : error;
    }
    add(pair, role, comparedAt, rules.whyNotExact(pair.source().type(), pair.target().type()));
  }

  // Totals take no precision setting, so there is no exact to fail.
  private void addTotals(Grouping grouping) {
    grouping.columns().forEach(pair -> add(pair, Role.GROUP, Precision.inWords(pair.rule()), null));
    for (Grouping.Figure figure : grouping.figures()) {
      ColumnPair pair = figure.column();
      if (pair != null) {
        String words =
            figure.addsFloats() ? "15 significant digits" : Precision.inWords(pair.rule());
        add(pair, Role.MEASURE, words, null);
      }
    }
  }

  private void add(
      ColumnPair pair, Role role, @Nullable String comparedAt, @Nullable String exactFails) {
    previews.add(
        new ColumnPreview(
            pair.source().name(),
            pair.source().type().name(),
            pair.target().name(),
            pair.target().type().name(),
            role,
            comparedAt,
            exactFails));
  }
}
