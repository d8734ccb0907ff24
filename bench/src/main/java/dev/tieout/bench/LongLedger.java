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

/** Times one table's history and the verifying of the audit service's ledger, as that grows. */
record LongLedger(Api api, Connection audit) {
  private static final int LONGEST = 100_000;

  void measure() throws Exception {
    for (int entries : new int[] {10_000, LONGEST}) {
      grow(entries);
      List<Double> times = new ArrayList<>();
      for (int round = 0; round < 300; round++) {
        long start = System.nanoTime();
        Workshop.check(
            api.get("/ledger?table=watched").get("entries").size() == 90, "the history is whole");
        times.add(Workshop.secondsSince(start));
      }
      double median = times.stream().skip(100).sorted().toList().get(100);
      Workshop.print(
          "%d entries: one table's history %.1f ms; verify %.1f s",
          entries, median * 1000, secondsToVerify(entries));
    }
  }

  void measureVerifying() throws Exception {
    grow(LONGEST);
    Workshop.print(
        "%d entries: verify %.1f s, and again %.1f s",
        LONGEST, secondsToVerify(LONGEST), secondsToVerify(LONGEST));
  }

  private double secondsToVerify(int entries) throws Exception {
    long start = System.nanoTime();
    JsonNode verified = api.get("/ledger/verify");
    Workshop.check(
        verified.get("intact").asBoolean() && verified.get("entries").asInt() == entries,
        "the ledger verifies");
    return Workshop.secondsSince(start);
  }

  /**
   * Chains copies of the first entry, under other tables. Ninety early ones are "watched", and one
   * in ten keeps its findings.
   */
  private void grow(int entries) throws Exception {
    JsonNode verified = api.get("/ledger/verify");
    Head head = new Head(verified.get("entries").asLong(), verified.get("head").asText());
    ResultSet first =
        audit.createStatement().executeQuery("SELECT entry FROM ledger_entry WHERE sequence = 1");
    first.next();
    ObjectNode copy = Json.read(first.getString(1), ObjectNode.class);
    String firstRun = copy.get("run_id").asText();
    JsonNode someFindings = copy.get("findings");
    JsonNode noFindings = Json.MAPPER.valueToTree(new FindingsDigest().finish());
    PreparedStatement findings =
        audit.prepareStatement(
            "INSERT INTO ledger_finding SELECT ?, 0, number, lines FROM ledger_finding WHERE run_id = ?");
    PreparedStatement lines =
        audit.prepareStatement("INSERT INTO ledger_entry VALUES (?, ?, 0, ?, ?, ?, ?, ?, ?, NULL)");
    PreparedStatement tables = audit.prepareStatement("INSERT INTO ledger_table VALUES (?, ?)");
    for (long number = head.sequence() + 1; number <= entries; number++) {
      boolean watched = number > 1000 && number <= 10_000 && number % 100 == 0;
      String run = UUID.randomUUID().toString();
      copy.put("run_id", run);
      boolean hasFindings = number % 10 == 0;
      copy.set("findings", hasFindings ? someFindings : noFindings);
      if (hasFindings) {
        add(findings, run, firstRun);
      }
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
        findings.executeBatch();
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
