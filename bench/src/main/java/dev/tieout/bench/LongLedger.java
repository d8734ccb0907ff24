package dev.tieout.bench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.ledger.Head;
import dev.tieout.core.ledger.StoredEntry;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Times one table's history in the audit service's ledger, as that grows. */
record LongLedger(Api api, Connection audit) {

  void measure() throws Exception {
    for (int entries : new int[] {10_000, 100_000}) {
      grow(entries);
      List<Double> times = new ArrayList<>();
      for (int round = 0; round < 300; round++) {
        long start = System.nanoTime();
        Workshop.check(
            api.get("/ledger?table=watched").get("entries").size() == 90, "the history is whole");
        times.add(Workshop.secondsSince(start));
      }
      double median = times.stream().skip(100).sorted().toList().get(100);
      long start = System.nanoTime();
      JsonNode verified = api.get("/ledger/verify");
      Workshop.check(
          verified.get("intact").asBoolean() && verified.get("entries").asInt() == entries,
          "the ledger verifies");
      Workshop.print(
          "%d entries: one table's history %.1f ms; verify %.1f s",
          entries, median * 1000, Workshop.secondsSince(start));
    }
  }

  /** Chains copies of the first entry, under other tables. Ninety early ones are "watched". */
  private void grow(int entries) throws Exception {
    JsonNode verified = api.get("/ledger/verify");
    Head head = new Head(verified.get("entries").asLong(), verified.get("head").asText());
    ResultSet first =
        audit.createStatement().executeQuery("SELECT entry FROM ledger_entry WHERE sequence = 1");
    first.next();
    ObjectNode copy = Json.read(first.getString(1), ObjectNode.class);
    copy.set("findings", Json.MAPPER.valueToTree(new FindingsDigest().finish()));
    PreparedStatement lines =
        audit.prepareStatement("INSERT INTO ledger_entry VALUES (?, ?, 0, ?, ?, ?, ?, ?, ?, NULL)");
    PreparedStatement tables = audit.prepareStatement("INSERT INTO ledger_table VALUES (?, ?)");
    for (long number = head.sequence() + 1; number <= entries; number++) {
      boolean watched = number > 1000 && number <= 10_000 && number % 100 == 0;
      copy.put("run_id", UUID.randomUUID().toString());
      copy.withObject("/report/source").put("table", watched ? "watched" : "table" + number % 1000);
      Entry entry = Json.MAPPER.treeToValue(copy, Entry.class);
      StoredEntry stored = StoredEntry.after(head, entry);
      head = stored.head();
      EntrySummary summary = EntrySummary.of(head, entry);
      add(
          lines,
          number,
          entry.runId(),
          entry.suite(),
          summary.reconciliation(),
          summary.status().label(),
          Timestamp.from(entry.startedAt()),
          stored.text(),
          Json.write(requireNonNull(summary.coverage()).extent()));
      for (String name : summary.tableNames()) {
        add(tables, name, number);
      }
      if (number % 1000 == 0) {
        lines.executeBatch();
        tables.executeBatch();
      }
    }
    audit.createStatement().execute("ANALYZE");
  }

  private static void add(PreparedStatement statement, Object... values) throws Exception {
    for (int index = 0; index < values.length; index++) {
      statement.setObject(index + 1, values[index]);
    }
    statement.addBatch();
  }
}
