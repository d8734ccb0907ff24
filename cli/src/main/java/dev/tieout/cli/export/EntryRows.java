package dev.tieout.cli.export;

import dev.tieout.core.export.AuditRow;
import dev.tieout.core.export.VerdictRow;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.Finding;
import dev.tieout.core.ledger.Head;
import dev.tieout.core.ledger.StoredEntry;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** An entry as rows: its findings, then one for each layer that had none. */
final class EntryRows implements Iterator<AuditRow> {
  private final String ledger;
  private final Head place;
  private final Entry entry;
  private final Iterator<Finding> findings;
  private final List<String> layersLeft;

  EntryRows(String ledger, StoredEntry stored, Iterator<Finding> findings) {
    this.ledger = ledger;
    this.findings = findings;
    place = stored.head();
    entry = stored.entry();
    layersLeft = new ArrayList<>(VerdictRow.layersOf(entry.report()));
  }

  @Override
  public boolean hasNext() {
    return findings.hasNext() || !layersLeft.isEmpty();
  }

  @Override
  public AuditRow next() {
    if (!findings.hasNext()) {
      return new VerdictRow(ledger, place, entry, layersLeft.remove(0), null);
    }
    Finding finding = findings.next();
    // The keys that a count's drill names belong to the count.
    String layer =
        entry.report().totals().layers().isEmpty()
            ? VerdictRow.layersOf(entry.report()).get(0)
            : finding.layer();
    layersLeft.remove(layer);
    return new VerdictRow(ledger, place, entry, layer, finding);
  }
}
