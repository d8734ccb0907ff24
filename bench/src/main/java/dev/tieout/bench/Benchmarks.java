package dev.tieout.bench;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** Runs the benchmarks that are named, or the speed ratios. */
public final class Benchmarks {
  private Benchmarks() {}

  private interface Benchmark {
    void run(Workshop workshop) throws Exception;
  }

  public static void main(String[] arguments) throws Exception {
    Map<String, Benchmark> all = new LinkedHashMap<>();
    all.put("ratios", workshop -> new Ratios(workshop).plainKey());
    all.put("keys", workshop -> new Ratios(workshop).otherKeys());
    all.put("growth", workshop -> new Growth(workshop).run());
    all.put("large", workshop -> new Growth(workshop).large());
    all.put("wide", workshop -> new WideCells(workshop).run());
    all.put("distance", workshop -> new ManyTables(workshop).overDistance());
    all.put("startup", workshop -> new StartUp(workshop).run());
    all.put("tables", workshop -> new ManyTables(workshop).run());
    all.put("migration", workshop -> new Migration(workshop).run());
    all.put("files", workshop -> new Loads(workshop).files());
    all.put("shards", workshop -> new Loads(workshop).shards());
    all.put("repair", workshop -> new Repairs(workshop).run());
    all.put("link", workshop -> new SlowLink(workshop).run());
    all.put("services", workshop -> new Workers(workshop).againstCommandLine());
    all.put("scaling", workshop -> new Workers(workshop).scaling());
    all.put("pgbench", workshop -> new BusyPrimary(workshop).beside());
    all.put("fleet", workshop -> new BusyPrimary(workshop).fleet());
    all.put("resume", workshop -> new BusyPrimary(workshop).resume());
    all.put("journal", workshop -> new BusyPrimary(workshop).journal());
    all.put("load", workshop -> new ServiceLoad(workshop).run());
    all.put("verify", workshop -> new ServiceLoad(workshop).verify());
    all.put("history", workshop -> new LedgerHistory(workshop).run());
    List<String> names = arguments.length == 0 ? List.of("ratios") : List.of(arguments);
    if (!all.keySet().containsAll(names)) {
      System.err.println("usage: bench/run [" + String.join(" | ", all.keySet()) + "]...");
      System.exit(3);
    }
    Path folder = Files.createTempDirectory("tieout-bench-");
    // Under root, a stack's PostgreSQL runs as another account, which has to pass through.
    folder.toFile().setExecutable(true, false);
    try {
      Workshop workshop = new Workshop(folder);
      for (String name : names) {
        System.out.println("== " + name);
        requireNonNull(all.get(name)).run(workshop);
      }
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }
}
