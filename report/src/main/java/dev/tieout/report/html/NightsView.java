package dev.tieout.report.html;

import dev.tieout.core.standing.Outcome;
import dev.tieout.report.nights.Nights;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The grid of tables by night, under the trend of their differing rows. */
public final class NightsView implements View {
  public static final int NIGHTS = 30;
  private static final int ROWS_A_PAGE = 100;
  private static final Set<Outcome> RARE = Set.of(Outcome.NEVER_CHECKED, Outcome.REDEFINED);

  /**
   * What was asked for. An empty text matches all.
   *
   * @param page from 1
   */
  public record Filter(String suite, String table, String outcome, int page) {}

  record Tile(Outcome outcome, long tables, Link link, boolean chosen) {}

  private final Nights nights;
  private final Filter filter;
  private final LocalDate today;
  private final List<NightsRow> named;
  private final List<NightsRow> matching;

  public NightsView(Nights nights, Filter filter, LocalDate today) {
    this.nights = nights;
    this.filter = filter;
    this.today = today;
    String wanted = filter.table().toLowerCase(Locale.ROOT);
    named =
        nights.tables().stream()
            .filter(table -> table.name().toLowerCase(Locale.ROOT).contains(wanted))
            .map(table -> new NightsRow(table, nights.since(), nights.until()))
            .sorted(
                Comparator.comparing(NightsRow::state)
                    .thenComparingLong(NightsRow::differences)
                    .thenComparing(NightsRow::isNew)
                    .reversed())
            .toList();
    matching =
        named.stream().filter(row -> filter.outcome().isEmpty() || isChosen(row.state())).toList();
  }

  @Override
  public String title() {
    return "Nights";
  }

  public Nights nights() {
    return nights;
  }

  public Filter filter() {
    return filter;
  }

  public boolean isUnused() {
    return nights.suites().isEmpty();
  }

  public boolean namesSuites() {
    return filter.suite().isEmpty() && nights.suites().size() > 1;
  }

  public int tables() {
    return matching.size();
  }

  public long newlyBroken() {
    return named.stream().filter(NightsRow::isNew).count();
  }

  public List<NightsRow> rows() {
    return matching.stream().skip((filter.page() - 1L) * ROWS_A_PAGE).limit(ROWS_A_PAGE).toList();
  }

  public List<Trend.Point> trend() {
    return Trend.of(
        matching.stream().map(NightsRow::table).toList(), nights.since(), nights.until());
  }

  public List<Tile> tiles() {
    return List.of(
            Outcome.MISMATCHED,
            Outcome.FAILED,
            Outcome.NEVER_CHECKED,
            Outcome.MISSED,
            Outcome.REDEFINED,
            Outcome.CLEARED,
            Outcome.WITHIN_THRESHOLD,
            Outcome.PASSED)
        .stream()
        .map(
            outcome ->
                new Tile(
                    outcome,
                    named.stream().filter(row -> row.state() == outcome).count(),
                    link(nights.until(), isChosen(outcome) ? "" : outcome.label()),
                    isChosen(outcome)))
        .filter(tile -> tile.tables() > 0 || !RARE.contains(tile.outcome()))
        .toList();
  }

  public int pages() {
    return (matching.size() + ROWS_A_PAGE - 1) / ROWS_A_PAGE;
  }

  public Link page(int step) {
    return link(nights.until(), filter.outcome()).with("page", filter.page() + step);
  }

  public boolean endsToday() {
    return nights.until().equals(today);
  }

  public Link earlier() {
    return link(nights.until().minusDays(NIGHTS), "");
  }

  public Link later() {
    return link(nights.until().plusDays(NIGHTS), "");
  }

  private boolean isChosen(Outcome outcome) {
    return outcome.label().equals(filter.outcome());
  }

  private Link link(LocalDate until, String outcome) {
    return new Link("/")
        .with("suite", filter.suite())
        .with("table", filter.table())
        .with("outcome", outcome)
        .with("until", until.isBefore(today) ? until : null);
  }
}
