package dev.tieout.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.cli.ledger.FolderLedger;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.Head;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.ledger.StoredEntry;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Times one table's history in folder ledgers of 10,000 and 100,000 entries. */
record LedgerHistory(Workshop workshop) {
  private static final int TABLES = 100;
  private static final int ENTRIES_OF_RETIRED_TABLE = 20;

  void run() throws Exception {
    ObjectNode template = realEntry(workshop.newFolder());
    Workshop.print("milliseconds; medians of 9 commands, and of 201 searches in one process");
    Workshop.print(" entries  indexing  nightly table  retired table  search alone  verify");
    for (int entries : new int[] {10_000, 100_000}) {
      Path folder = workshop.newFolder();
      fill(folder, template, entries);
      measure(folder, entries);
    }
  }

  private static void measure(Path folder, int entries) throws Exception {
    FolderLedger ledger = new FolderLedger(folder, System.err::println);
    LedgerQuery query = LedgerQuery.parse(null, null, null, "table_7", null, null, null);
    double indexing = median(1, () -> tieout(folder, "history"));
    Callable<?> search = () -> ledger.history(query, 50).entries().get(49);
    median(1001, search);
    Workshop.print(
        "%,8d  %8.0f  %13.0f  %13.0f  %12.1f  %6.0f",
        entries,
        indexing,
        median(9, () -> tieout(folder, "history", "--table", "table_7")),
        median(9, () -> tieout(folder, "history", "--table", "retired")),
        median(201, search),
        median(1, () -> tieout(folder, "ledger", "verify")));
  }

  private static ObjectNode realEntry(Path folder) throws Exception {
    String suite = Path.of("examples/row-count.yaml").toAbsolutePath().toString();
    tieout(folder, "run", suite, "--include", "payments");
    return Json.read(Files.readString(folder.resolve("entries.jsonl")), ObjectNode.class);
  }

  /** A run of every table each night, after a table that only the oldest entries name. */
  private static void fill(Path folder, ObjectNode template, int entries) throws IOException {
    Head head = Head.EMPTY;
    try (Writer out = Files.newBufferedWriter(folder.resolve("entries.jsonl"))) {
      for (int index = 0; index < entries; index++) {
        String table = index < ENTRIES_OF_RETIRED_TABLE ? "retired" : "table_" + index % TABLES;
        template.put("run_id", "night-" + index / TABLES);
        template.withObject("/report/reconciliation").put("name", table);
        template.withObject("/report/source").put("table", "sales." + table);
        template.withObject("/report/target").put("table", "silver." + table);
        StoredEntry stored =
            StoredEntry.after(head, Json.MAPPER.treeToValue(template, Entry.class));
        out.append(stored.text()).append('\n');
        head = stored.head();
      }
    }
  }

  private static double tieout(Path folder, String... words) throws Exception {
    Stream<String> arguments =
        Stream.concat(Stream.of(words), Stream.of("--ledger", folder.toString()));
    return Command.seconds(folder, "output.txt", arguments.toArray(String[]::new));
  }

  private static double median(int times, Callable<?> work) throws Exception {
    double[] millis = new double[times];
    for (int index = 0; index < times; index++) {
      long start = System.nanoTime();
      work.call();
      millis[index] = (System.nanoTime() - start) / 1e6;
    }
    return Workshop.median(millis);
  }
}
