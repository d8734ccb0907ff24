package dev.tieout.report.nights;

import dev.tieout.core.standing.Settings;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.SideReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.Words;
import dev.tieout.report.nights.SignOff.Fact;
import dev.tieout.report.nights.SignOff.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says what one verdict covers, from its definition and its report. */
final class Scopes {
  private Scopes() {}

  static Scope of(Settings settings, ReconciliationReport report) {
    boolean values = Set.of("row_checksum", "parity").contains(report.reconciliation().mode());
    return new Scope(
        values,
        compared(settings, report),
        leftOut(settings, report, values),
        accepted(settings, report));
  }

  private static List<Fact> compared(Settings settings, ReconciliationReport report) {
    List<Fact> facts = new ArrayList<>();
    facts.add(new Fact("source", side(report.source())));
    facts.add(new Fact("target", side(report.target())));
    facts.add(new Fact("mode", report.reconciliation().mode()));
    facts.add(new Fact("key", String.join(", ", report.reconciliation().keyColumns())));
    facts.add(new Fact("columns", String.join(", ", report.reconciliation().columns())));
    facts.addAll(
        under(
            settings,
            "column_mapping",
            "partition_columns",
            "aggregate.measures",
            "aggregate.group_columns"));
    facts.removeIf(fact -> fact.value().isEmpty());
    return facts;
  }

  private static String side(SideReport side) {
    String place =
        Stream.of(side.engine(), side.address())
            .filter(Objects::nonNull)
            .collect(Collectors.joining(" "));
    return side.subject()
        + (" on " + side.connection())
        + (place.isEmpty() ? "" : " (" + place + ")")
        + (side.count() == null ? "" : ", " + Words.count(side.count(), "row"));
  }

  private static List<Fact> leftOut(
      Settings settings, ReconciliationReport report, boolean values) {
    List<Fact> facts = new ArrayList<>();
    if (!values) {
      String mode = report.reconciliation().mode();
      facts.add(
          new Fact(
              "values",
              mode.equals("structure")
                  ? "only the structure was compared"
                  : "only " + (mode.equals("row_count") ? "counts" : "totals") + " were compared"));
      facts.addAll(under(settings, "structure"));
    }
    Coverage coverage = report.terms().coverage();
    if (coverage != null) {
      if (values && !coverage.leftOut().source().isEmpty()) {
        facts.add(new Fact("source columns", String.join(", ", coverage.leftOut().source())));
      }
      if (values && !coverage.leftOut().target().isEmpty()) {
        facts.add(new Fact("target columns", String.join(", ", coverage.leftOut().target())));
      }
      if (coverage.rows() != Coverage.Rows.ALL) {
        facts.add(new Fact("rows", "those that a filter, query, cutoff or row policy hides"));
      }
    }
    for (String side : List.of("source", "target")) {
      outside(facts, settings, side + ".query", "whatever this does not select: ");
      outside(facts, settings, side + ".where", "rows other than: ");
      outside(facts, settings, side + ".as_of", "changes after: ");
      outside(facts, settings, side + ".columns", "columns other than: ");
      outside(facts, settings, side + ".exclude_columns", "");
    }
    ReconciliationReport.Cutoff cutoff = report.terms().cutoff();
    if (cutoff == null) {
      facts.addAll(under(settings, "cutoff"));
    } else {
      facts.add(
          new Fact(
              "cutoff",
              (Words.count(cutoff.sourceExcluded(), "row") + " of the source and ")
                  + (Words.number(cutoff.targetExcluded()) + " of the target, past the watermark ")
                  + Objects.requireNonNullElse(cutoff.watermark(), "")));
    }
    report.totals().layers().stream()
        .filter(layer -> layer.status() == Status.SKIPPED)
        .forEach(layer -> facts.add(new Fact(layer.layer() + " layer", "skipped")));
    return facts;
  }

  private static void outside(List<Fact> facts, Settings settings, String name, String lead) {
    under(settings, name).forEach(fact -> facts.add(new Fact(name, lead + fact.value())));
  }

  private static List<Fact> accepted(Settings settings, ReconciliationReport report) {
    List<Fact> facts =
        new ArrayList<>(
            under(
                settings,
                "accept",
                "confirm",
                "row_count_threshold",
                "aggregate.thresholds",
                "comparison"));
    // This setting accepts less than the default does.
    facts.removeIf(
        fact -> fact.name().endsWith(".lost_digits") && fact.value().equals("mismatched"));
    for (ReconciliationReport.Coarsened column : report.terms().normalization().coarsened()) {
      facts.add(new Fact(column.column(), "compared " + column.compared() + "; a side holds more"));
    }
    return facts;
  }

  private static List<Fact> under(Settings settings, String... names) {
    return settings.under(names).entrySet().stream()
        .map(setting -> new Fact(setting.getKey(), setting.getValue()))
        .toList();
  }
}
