package dev.tieout.cli.ledger;

import dev.tieout.core.json.Json;
import dev.tieout.core.verdict.GroupLevel;
import dev.tieout.core.verdict.ReconciliationReport;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.function.Uncheck;

/**
 * Collects the reports of a run. A thousand sample rows from each of hundreds of tables would fill
 * the heap, so the later ones are kept compressed and read back one at a time.
 */
public final class Reports {
  private static final long UNCOMPRESSED_FINDINGS = 20_000;

  private final Map<Integer, Supplier<ReconciliationReport>> byPosition = new TreeMap<>();
  private long findings;

  public synchronized void put(int position, ReconciliationReport report) {
    long size =
        report.rows().sample().size()
            + report.totals().levels().stream().mapToLong(GroupLevel::mismatched).sum();
    findings += size;
    if (size == 0 || findings <= UNCOMPRESSED_FINDINGS) {
      byPosition.put(position, () -> report);
    } else {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      // The mapper closes the streams.
      Uncheck.run(() -> Json.MAPPER.writeValue(new DeflaterOutputStream(bytes), report));
      byte[] compressed = bytes.toByteArray();
      byPosition.put(position, () -> Uncheck.apply(Reports::expand, compressed));
    }
  }

  public synchronized List<ReconciliationReport> inOrder() {
    List<Supplier<ReconciliationReport>> reports = List.copyOf(byPosition.values());
    return new AbstractList<>() {
      @Override
      public ReconciliationReport get(int index) {
        return reports.get(index).get();
      }

      @Override
      public int size() {
        return reports.size();
      }
    };
  }

  private static ReconciliationReport expand(byte[] compressed) throws IOException {
    return Json.MAPPER.readValue(
        new InflaterInputStream(new ByteArrayInputStream(compressed)), ReconciliationReport.class);
  }
}
