package dev.tieout.cli.ledger;

import dev.tieout.core.json.Json;
import dev.tieout.core.verdict.GroupLevel;
import dev.tieout.core.verdict.ReconciliationReport;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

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
        report.rows().size() + report.levels().stream().mapToLong(GroupLevel::mismatched).sum();
    findings += size;
    if (size == 0 || findings <= UNCOMPRESSED_FINDINGS) {
      byPosition.put(position, () -> report);
    } else {
      byte[] compressed = compress(report);
      byPosition.put(position, () -> expand(compressed));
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

  private static byte[] compress(ReconciliationReport report) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DeflaterOutputStream out = new DeflaterOutputStream(bytes)) {
      Json.MAPPER.writeValue(out, report);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static ReconciliationReport expand(byte[] compressed) {
    try (InflaterInputStream in = new InflaterInputStream(new ByteArrayInputStream(compressed))) {
      return Json.MAPPER.readValue(in, ReconciliationReport.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
