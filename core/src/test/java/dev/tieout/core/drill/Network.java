package dev.tieout.core.drill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.conclusion.Listing;
import dev.tieout.core.plan.Planned;
import dev.tieout.core.plan.Task;
import dev.tieout.core.tree.SimulatedTables;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Carries a drill's events as badly as it is told to, and keeps what the drill commands. */
final class Network implements DrillCommands {
  static final int MOST_ISSUES = 5;

  private record Attempt(String path, String id) {}

  final Drill drill;
  final List<RowFinding> kept = new ArrayList<>();
  ReconciliationReport report;

  private final Planned planned;
  private final SimulatedTables tables;
  private final Random random;
  private final double trouble;
  private final List<Runnable> inFlight = new ArrayList<>();
  private final Map<String, Integer> issues = new TreeMap<>();
  private final Disk disk;

  /** What outlives a drill: its store, and the pages of the attempts that count. */
  static final class Disk {
    final MemoryStore store = new MemoryStore();
    final Map<String, Task> tasks = new TreeMap<>();
    final Map<Attempt, List<FindingPage>> pages = new HashMap<>();
    final Map<String, Attempt> lastResults = new HashMap<>();
  }

  /** Each event is lost with the chance {@code trouble}, and as often repeated or out of turn. */
  Network(Planned planned, SimulatedTables tables, Random random, double trouble, Disk disk) {
    this.planned = planned;
    this.tables = tables;
    this.random = random;
    this.trouble = trouble;
    this.disk = disk;
    drill = new Drill(planned.plan().definition(), disk.store, this);
    if (disk.store.plan() == null) {
      start(Drill.PLANNING);
    }
    disk.tasks.keySet().stream()
        .filter(path -> disk.store.openTask(path) != null)
        .forEach(this::start);
  }

  /** Delivers so many events, or all there are, including those that come after the end. */
  Network run(int mostEvents) {
    for (int events = 0; events < mostEvents && (report == null || !inFlight.isEmpty()); events++) {
      if (inFlight.isEmpty() || troubled()) {
        timeOut(inFlight.isEmpty());
      }
      if (!inFlight.isEmpty()) {
        inFlight.remove(troubled() ? random.nextInt(inFlight.size()) : 0).run();
      }
    }
    return this;
  }

  @Override
  public void issue(Task task, Duration delay) {
    assertThat(report).as("the verdict, when a task is issued").isNull();
    assertThat(disk.tasks.put(task.path(), task)).as("an earlier task at this path").isNull();
    start(task.path());
  }

  @Override
  public Listing keep(List<String> paths) {
    paths.forEach(
        path ->
            disk.pages.get(disk.lastResults.get(path)).forEach(page -> kept.addAll(page.rows())));
    return disk.store.listing();
  }

  @Override
  public void conclude(ReconciliationReport verdict) {
    assertThat(report).as("an earlier verdict").isNull();
    report = verdict;
  }

  /** All work times out when nothing is on its way; otherwise one, whose events are only late. */
  private void timeOut(boolean all) {
    List<String> paths = List.copyOf(issues.keySet());
    for (String path : all ? paths : List.of(paths.get(random.nextInt(paths.size())))) {
      if (drill.timedOut(path, issues.get(path), MOST_ISSUES)) {
        start(path);
      }
    }
    assertThat(report != null || !inFlight.isEmpty()).as("a verdict, or work on its way").isTrue();
  }

  private void start(String path) {
    issues.merge(path, 1, Integer::sum);
    inFlight.add(() -> work(path));
  }

  private void work(String path) {
    if (path.equals(Drill.PLANNING)) {
      send(() -> drill.planned(planned));
      return;
    }
    Attempt attempt = new Attempt(path, Integer.toString(disk.pages.size()));
    List<FindingPage> pages = new ArrayList<>();
    disk.pages.put(attempt, pages);
    TaskResult result = tables.run(disk.tasks.get(path), 1 + random.nextInt(4), pages::add);
    pages.forEach(page -> send(() -> drill.page(path, attempt.id(), page)));
    send(
        () -> {
          if (disk.store.openTask(path) != null) {
            disk.lastResults.put(path, attempt);
          }
          drill.result(attempt.id(), result);
        });
  }

  private void send(Runnable event) {
    int copies = troubled() ? 0 : troubled() ? 2 : 1;
    inFlight.addAll(Collections.nCopies(copies, event));
  }

  private boolean troubled() {
    return random.nextDouble() < trouble;
  }
}
