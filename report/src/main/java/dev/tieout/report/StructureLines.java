package dev.tieout.report;

import dev.tieout.core.suite.Structure;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.StructureFinding;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a target's structure lacks, the worst first. */
record StructureLines(Page page, ReconciliationReport.StructureEvidence evidence, Depth depth) {
  private static final int LINES = 15;
  private static final int WIDTH = 60;

  void print() {
    StructureFinding.Tally tally = evidence.tally();
    if (tally == null || evidence.listed().isEmpty()) {
      return;
    }
    List<StructureFinding> shown =
        depth.first(inTurns(evidence.listed()), LINES).stream()
            .sorted(StructureFinding.WORST_FIRST)
            .toList();
    page.gap();
    page.table("  ", shown.stream().map(this::line).toList(), Set.of());
    int left = tally.faults() + tally.extras() - shown.size();
    if (left > 0) {
      page.line(Phrase.faint("  and " + Words.count(left, "more finding")));
    }
  }

  /** The first of each kind, then the second of each, so that no kind crowds another out. */
  private static List<StructureFinding> inTurns(List<StructureFinding> all) {
    Map<Structure.Kind, Integer> seen = new EnumMap<>(Structure.Kind.class);
    Map<StructureFinding, Integer> turns = new HashMap<>();
    all.forEach(finding -> turns.put(finding, seen.merge(finding.kind(), 1, Integer::sum)));
    return all.stream()
        .sorted(Comparator.comparing(finding -> turns.getOrDefault(finding, 0)))
        .toList();
  }

  private List<Phrase> line(StructureFinding finding) {
    List<String> columns = finding.columns();
    String place =
        finding.table()
            + (columns.isEmpty()
                ? ""
                : columns.size() == 1
                    ? "." + columns.get(0)
                    : " (" + String.join(", ", columns) + ")");
    String definitions =
        Stream.of(finding.source(), finding.target())
            .filter(Objects::nonNull)
            .map(text -> depth == Depth.EVERYTHING ? text : Values.brief(text, WIDTH))
            .collect(Collectors.joining(" → "));
    return List.of(
        new Phrase(
            finding.kind().label(),
            finding.kind().isFault() ? Phrase.Tone.PLAIN : Phrase.Tone.FAINT),
        Phrase.strong(place),
        Phrase.plain(definitions));
  }
}
