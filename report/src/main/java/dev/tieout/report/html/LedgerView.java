package dev.tieout.report.html;

import dev.tieout.core.ledger.ChainStatus;
import dev.tieout.core.ledger.EntryPage;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.Headline;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A search of the ledger, under the state of its chain. */
public record LedgerView(Search search, EntryPage page, ChainStatus chain) implements View {

  /** What was typed. An empty part matches every entry. */
  public record Search(
      String suite,
      String reconciliation,
      String table,
      String status,
      String since,
      String until) {

    public Link at(String path) {
      return new Link(path)
          .with("suite", suite)
          .with("reconciliation", reconciliation)
          .with("table", table)
          .with("status", status)
          .with("since", since)
          .with("until", until);
    }

    public boolean isEmpty() {
      return at("").href().isEmpty();
    }
  }

  @Override
  public String title() {
    return "Ledger";
  }

  public Set<Status> statuses() {
    return EnumSet.range(Status.PASSED, Status.CANCELLED);
  }

  public List<String> suites() {
    return page.entries().stream().map(EntrySummary::suite).distinct().toList();
  }

  public String found(EntrySummary entry) {
    return Headline.of(entry);
  }

  public Link older() {
    return search.at("/ledger").with("cursor", page.next());
  }
}
