package dev.tieout.cli.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Finding;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Planned;
import dev.tieout.core.plan.Task;
import dev.tieout.core.tree.Confirmation;
import dev.tieout.core.tree.Step;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.Suspect;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The plan and the finished tasks of one reconciliation, so that a later run need not read those
 * again. It is one line of JSON for each, and the findings stay in their spool.
 */
public final class TableJournal {
  private record Start(Instant at, Planned planned) {}

  private record Page(
      int number, String layer, FindingsSpool.Extent lines, List<Suspect> suspects) {}

  private record Done(Step step, List<Page> pages) {}

  private final Path file;
  private final LedgerAccess access;
  private final FindingsSpool spool;
  private final Map<String, List<Page>> pagesOfOpenTasks = new HashMap<>();
  private final Map<String, Done> earlier = new HashMap<>();
  private final List<Record> unwritten = new ArrayList<>();
  private @Nullable Instant resumedFrom;
  private @Nullable String fingerprint;
  private long suspectRows;

  TableJournal(Path file, LedgerAccess access, FindingsSpool spool) {
    this.file = file;
    this.access = access;
    this.spool = spool;
  }

  public FindingsSpool spool() {
    return spool;
  }

  /** The plan of an earlier run, if there is one and it passes the test. Its tasks then count. */
  public Optional<Planned> resume(Predicate<Plan> holds) throws IOException {
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      Optional<Start> start =
          parse(lines.readLine(), Start.class).filter(found -> holds.test(found.planned().plan()));
      if (start.isPresent()) {
        synchronized (this) {
          resumedFrom = start.get().at();
          fingerprint = start.get().planned().plan().fingerprint();
          lines
              .lines()
              .forEach(
                  line ->
                      parse(line, Done.class)
                          .ifPresent(done -> earlier.put(done.step().task().path(), done)));
        }
      }
      return start.map(Start::planned);
    }
  }

  /** When the plan was made, if that was in an earlier run. */
  public synchronized Optional<Instant> resumedFrom() {
    return Optional.ofNullable(resumedFrom);
  }

  /** Of its plan, if it has one. */
  public synchronized @Nullable String fingerprint() {
    return fingerprint;
  }

  public synchronized void start(Planned planned) throws IOException {
    forget();
    spool.clear();
    fingerprint = planned.plan().fingerprint();
    unwritten.add(new Start(Instant.ofEpochMilli(System.currentTimeMillis()), planned));
  }

  public synchronized boolean hasFinished(Task task) {
    Done done = earlier.get(task.path());
    return done != null && done.step().task().equals(task);
  }

  /** The result of a task that an earlier run finished, after its pages. */
  public Optional<TaskResult> replay(Task task, Consumer<FindingPage> pages) throws IOException {
    Done done;
    synchronized (this) {
      done = hasFinished(task) ? earlier.remove(task.path()) : null;
    }
    if (done == null || done.pages().size() != done.step().result().pages()) {
      return Optional.empty();
    }
    for (Page page : done.pages()) {
      if (!spool.isSound(page.lines())) {
        return Optional.empty();
      }
    }
    for (Page page : done.pages()) {
      spool.adopt(task.path(), page.lines());
      pages.accept(
          Finding.page(page.number(), page.layer(), spool.read(page.lines()), page.suspects()));
    }
    return Optional.of(done.step().result());
  }

  public void add(Task task, FindingPage page) throws IOException {
    Page kept =
        new Page(page.number(), page.layer(), spool.add(task.path(), page), page.suspects());
    synchronized (this) {
      pagesOfOpenTasks.computeIfAbsent(task.path(), path -> new ArrayList<>()).add(kept);
    }
  }

  public synchronized void finish(Task task, TaskResult result) {
    List<Page> pages = requireNonNullElse(pagesOfOpenTasks.remove(task.path()), List.of());
    if (result.error() == null) {
      suspectRows +=
          pages.stream().flatMap(page -> page.suspects().stream()).mapToLong(Suspect::rows).sum();
      // So many are never read again.
      List<Page> kept =
          suspectRows <= Confirmation.MAX_ROWS
              ? pages
              : pages.stream()
                  .map(page -> new Page(page.number(), page.layer(), page.lines(), List.of()))
                  .toList();
      unwritten.add(new Done(new Step(task, result), kept));
    }
  }

  /** A later run is to start from nothing. */
  public synchronized void forget() throws IOException {
    unwritten.clear();
    Files.deleteIfExists(file);
  }

  synchronized void write() throws IOException {
    if (unwritten.isEmpty()) {
      return;
    }
    try (FileChannel channel = access.open(file, CREATE, WRITE, APPEND);
        OutputStream out = Channels.newOutputStream(channel)) {
      for (Record line : unwritten) {
        // The line feed comes first, since a kill may have torn the line before.
        out.write(((line instanceof Start ? "" : "\n") + Json.write(line)).getBytes(UTF_8));
      }
    }
    unwritten.clear();
  }

  private static <T> Optional<T> parse(@Nullable String line, Class<T> type) {
    try {
      return line == null
          ? Optional.empty()
          : Optional.ofNullable(Json.MAPPER.readValue(line, type));
    } catch (JsonProcessingException torn) {
      return Optional.empty();
    }
  }
}
