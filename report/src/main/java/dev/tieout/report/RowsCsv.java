package dev.tieout.report;

import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Finding;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.GroupFinding;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.StructureFinding;
import java.io.IOException;
import java.io.Writer;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Findings as RFC 4180 CSV, one line each, written as they come. The caller buffers and flushes the
 * writer.
 */
public final class RowsCsv {
  private static final String TABLE = "table";

  private final Writer out;
  private final Set<String> keyColumns = new LinkedHashSet<>();
  private boolean withReasons;
  private final StringBuilder line = new StringBuilder();

  /**
   * Writes the header, which has a column for each key or group column of these reports, and one
   * for the reason if they accept any row.
   */
  public RowsCsv(Writer out, List<ReconciliationReport> reports) throws IOException {
    this.out = out;
    for (ReconciliationReport report : reports) {
      List<String> key = report.reconciliation().keyColumns();
      boolean wholeRowIsKey = key.isEmpty() && report.rows().summary() != null;
      List<String> wholeRow =
          report.reconciliation().rowDigests()
              ? List.of(RowFinding.DIGEST)
              : report.reconciliation().columns();
      keyColumns.addAll(wholeRowIsKey ? wholeRow : key);
      withReasons |= report.rows().summary() != null && report.rows().summary().accepted() > 0;
      if (report.structure().tally() != null) {
        keyColumns.add(TABLE);
      }
      report.totals().levels().forEach(level -> keyColumns.addAll(level.columns()));
    }
    line.append("reconciliation,layer,kind,count");
    keyColumns.forEach(column -> cell("key." + column));
    out.append(line)
        .append(",columns,source,target")
        .append(withReasons ? ",accepted\r\n" : "\r\n");
  }

  public void write(String reconciliation, Finding finding) throws IOException {
    line.setLength(0);
    line.append(reconciliation);
    cell(finding.layer());
    if (finding.row() != null) {
      row(finding.row());
    } else if (finding.group() != null) {
      group(finding.group());
    } else if (finding.structure() != null) {
      structure(finding.structure());
    }
    if (withReasons) {
      cell(finding.row() == null ? null : finding.row().accepted());
    }
    out.append(line.append("\r\n"));
  }

  private void row(RowFinding row) {
    line.append(',').append(row.kind()).append(',').append(row.count());
    key(row.key());
    cell(row.columns() == null ? null : String.join(" ", row.columns()));
    cell(json(row.valuesOn(Side.SOURCE)));
    cell(json(row.valuesOn(Side.TARGET)));
  }

  private void group(GroupFinding group) {
    line.append(',').append(group.type()).append(',');
    key(group.key());
    cell(String.join(" ", Measures.differing(group)));
    cell(group.source().isEmpty() ? null : Json.write(group.source()));
    cell(group.target().isEmpty() ? null : Json.write(group.target()));
  }

  private void structure(StructureFinding finding) {
    line.append(',').append(finding.kind()).append(',');
    key(Collections.singletonMap(TABLE, finding.table()));
    cell(String.join(" ", finding.columns()));
    cell(finding.source());
    cell(finding.target());
  }

  private void key(Map<String, @Nullable String> key) {
    if (!keyColumns.containsAll(key.keySet())) {
      throw new IllegalStateException("a finding has key columns that its report does not name");
    }
    keyColumns.forEach(column -> cell(key.get(column)));
  }

  private static @Nullable String json(@Nullable Object value) {
    return value == null ? null : Json.write(value);
  }

  private void cell(@Nullable String value) {
    CsvCell.append(line.append(','), value);
  }
}
