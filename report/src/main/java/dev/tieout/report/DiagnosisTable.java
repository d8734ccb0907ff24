package dev.tieout.report;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.access.Diagnosis;
import dev.tieout.core.access.Diagnosis.Route;
import dev.tieout.core.access.Diagnosis.Trial;
import dev.tieout.report.Phrase.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What {@code doctor} found, for people. */
public final class DiagnosisTable {
  private DiagnosisTable() {}

  /** The subject heads the first column: a type, or a column. */
  public static String render(Diagnosis diagnosis, String subject, boolean colour) {
    Page page = new Page(colour);
    page.line(
        Phrase.plain("Connected to "),
        Phrase.strong(diagnosis.engine()),
        Phrase.plain(" at " + diagnosis.address()));
    if (!diagnosis.hashes().isEmpty()) {
      page.gap();
      page.table("", hashes(diagnosis), Set.of());
    }
    if (!diagnosis.trials().isEmpty()) {
      page.gap();
      page.table("", trials(diagnosis, subject), Set.of());
    }
    page.gap();
    conclusion(diagnosis).forEach(sentence -> page.line(Phrase.plain(sentence)));
    return page.toString();
  }

  private static List<List<Phrase>> hashes(Diagnosis diagnosis) {
    List<List<Phrase>> table = new ArrayList<>();
    table.add(Page.headings("hash", "probe"));
    for (Diagnosis.HashTrial trial : diagnosis.hashes()) {
      table.add(
          List.of(
              Phrase.plain(trial.hash().label()),
              trial.works()
                  ? new Phrase("right", Tone.GOOD)
                  : new Phrase("missing or wrong", Tone.CAUTION)));
    }
    return table;
  }

  private static List<List<Phrase>> trials(Diagnosis diagnosis, String subject) {
    List<List<Phrase>> table = new ArrayList<>();
    table.add(Page.headings(subject, "on the server", "checksum"));
    for (Trial trial : diagnosis.trials()) {
      table.add(
          List.of(
              Phrase.plain(trial.subject()),
              Phrase.plain(requireNonNullElse(trial.serverType(), "")),
              route(trial.route()),
              Phrase.plain(requireNonNullElse(trial.fault(), ""))));
    }
    return table;
  }

  private static Phrase route(Route route) {
    return switch (route) {
      case PUSHED_DOWN -> new Phrase("pushed down", Tone.GOOD);
      case PARTLY_PUSHED_DOWN -> new Phrase("partly pushed down", Tone.GOOD);
      case STREAMED -> new Phrase("streamed", Tone.CAUTION);
      case FAILS -> new Phrase("fails", Tone.BAD);
      case NOT_TRIED -> Phrase.faint("not tried");
    };
  }

  private static List<String> conclusion(Diagnosis diagnosis) {
    if (diagnosis.hashes().isEmpty()) {
      return List.of("tieout has no checksum SQL for this engine, so every type is streamed.");
    }
    if (diagnosis.hashes().stream().noneMatch(Diagnosis.HashTrial::works)) {
      return List.of("No hash passed the probe, so every type is streamed, with a warning.");
    }
    return diagnosis.trials().stream()
        .map(Trial::route)
        .distinct()
        .sorted()
        .map(DiagnosisTable::meaning)
        .toList();
  }

  private static String meaning(Route route) {
    return switch (route) {
      case PUSHED_DOWN ->
          "Pushed down: the server can hash it, if the other side has the same hash.";
      case PARTLY_PUSHED_DOWN ->
          "Partly: a row with a value that it cannot print whole is fetched.";
      case STREAMED -> "Streamed: a table with such a column is read whole, for the same verdict.";
      case FAILS -> "Fails: so does a run that checksums this column. Cast it in a query.";
      case NOT_TRIED -> "Not tried: the server cannot cast to it. Name a table to try its columns.";
    };
  }
}
