package dev.tieout.report;

import dev.tieout.core.verdict.Explanation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;

/**
 * One reason for the differences in some columns of a run, of one table or of many.
 *
 * @param remedy the keys of {@code comparison} that would accept all of them
 */
public record Cause(String description, @Nullable String remedy, List<Place> places) {
  /** Keys that do not loosen numbers or times that have nothing to do with the cause. */
  private static final String FOR_ALL_COLUMNS =
      "(trim|ignore_case|\\w+_as_null|\\w+_time_zone): .*";

  private static final int COLUMNS_NAMED = 16;
  private static final int LINE_WIDTH = 96;

  /** A column of a reconciliation. */
  public record Place(String reconciliation, Explanation explanation) {}

  /** Those with the most rows first. */
  public static List<Cause> among(List<Brief> briefs) {
    List<Place> places = new ArrayList<>();
    briefs.forEach(
        brief -> brief.explanations().forEach(each -> places.add(new Place(brief.name(), each))));
    // One zone shows as one hour in a table of winter dates, two in another, and both in a third.
    Map<String, Integer> votes = new HashMap<>();
    places.forEach(
        place ->
            place.explanation.remedies().forEach(remedy -> votes.merge(remedy, 1, Integer::sum)));
    Map<Cause, List<Place>> alike = new LinkedHashMap<>();
    for (Place place : places) {
      Explanation found = place.explanation;
      String remedy =
          found.remedies().stream()
              .max(Comparator.comparing(each -> votes.getOrDefault(each, 0)))
              .orElse(null);
      boolean zone = remedy != null && found.pattern() == Explanation.Pattern.TIME_SHIFT;
      alike
          .computeIfAbsent(
              new Cause(zone ? "" : found.description(), remedy, List.of()),
              key -> new ArrayList<>())
          .add(place);
    }
    return alike.entrySet().stream()
        .map(
            group -> new Cause(describe(group.getValue()), group.getKey().remedy, group.getValue()))
        .sorted(Comparator.comparingLong(Cause::rows).reversed())
        .toList();
  }

  private static String describe(List<Place> places) {
    List<String> all =
        places.stream().map(place -> place.explanation.description()).distinct().toList();
    return all.size() == 1 ? all.get(0) : "a time shift that follows summer time";
  }

  /** The remedy, key by key, where it may be set for a whole suite; else nothing. */
  public List<String> keys() {
    return remedy != null && remedy.matches(FOR_ALL_COLUMNS)
        ? List.of(remedy.split(", ", -1))
        : List.of();
  }

  List<String> tables() {
    return places.stream().map(Place::reconciliation).distinct().toList();
  }

  void print(Page page) {
    page.gap();
    page.line(
        Phrase.strong(
            "  "
                + Words.count(rows(), "value")
                + " in "
                + Words.count(tables().size(), "table")
                + ": "),
        Phrase.plain(description));
    String named =
        places.stream()
            .limit(COLUMNS_NAMED)
            .map(place -> place.reconciliation + "." + place.explanation.column())
            .collect(Collectors.joining(", "));
    String more =
        places.size() > COLUMNS_NAMED
            ? " and " + Words.count(places.size() - COLUMNS_NAMED, "more column")
            : "";
    WordUtils.wrap(Printable.line(named) + more, LINE_WIDTH)
        .lines()
        .forEach(line -> page.line(Phrase.plain("    " + line)));
    if (remedy != null) {
      String setting = keys().isEmpty() ? "columns: [{column: NAME, " + remedy + "}]" : remedy;
      page.line(
          Phrase.faint(
              keys().isEmpty()
                  ? "    to accept it, for each: "
                  : "    to accept it, in the suite: "),
          new Phrase("comparison: {" + setting + "}", Phrase.Tone.COMMAND));
    }
  }

  private long rows() {
    return places.stream().mapToLong(place -> place.explanation.rows()).sum();
  }
}
